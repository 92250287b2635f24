// Starts and pauses the game's background tasks. The other side is src/platform/browser/tasks.rs.

import { showFailure } from "./page.js";

const hasPromiseIntegration = "Suspending" in WebAssembly;
if (!hasPromiseIntegration) {
  // The generated glue wraps two functions in these. Without them, tasks are plain calls.
  WebAssembly.Suspending = function (imported) {
    return imported;
  };
  WebAssembly.promising = (exported) => exported;
}

export const canPause = () => hasPromiseIntegration;

let runTask;

export function runTasksWith(exported) {
  runTask = exported;
}

export function startTask() {
  Promise.resolve(runTask()).catch((error) => showFailure(String(error)));
}

// A message comes back at once, where a timer would wait 4 ms, or a second in a hidden tab.
const { port1: sender, port2: receiver } = new MessageChannel();
const paused = [];
receiver.onmessage = () => paused.shift()();

export function pause() {
  return new Promise((resume) => {
    paused.push(resume);
    sender.postMessage(null);
  });
}
