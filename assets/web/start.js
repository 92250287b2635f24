// Loads the game behind a progress bar.

import { loadKeptFiles } from "./files.js";
import { complain, isEmbedded, showFailure } from "./page.js";

class DownloadError extends Error {}

const download = (promise) =>
  promise.catch((error) => {
    throw new DownloadError(error.message);
  });

const isGzip = (bytes) => bytes[0] === 0x1f && bytes[1] === 0x8b;

// The module is stored as gzip, since not every server compresses. Some hosts inflate it whatever
// its suffix, and some refuse a suffix that they do not know.
async function fetchModule() {
  const response = await fetch("hashlife.bin");
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  const bar = document.querySelector("progress");
  const counter = new TransformStream({
    transform(chunk, output) {
      bar.value += chunk.length;
      output.enqueue(chunk);
    },
  });
  const [head, body] = response.body.tee();
  const start = [];
  const reader = head.getReader();
  for (let read; start.length < 2 && !(read = await reader.read()).done; ) start.push(...read.value.subarray(0, 2));
  reader.cancel();
  const bytes = isGzip(start) ? body.pipeThrough(new DecompressionStream("gzip")) : body;
  return new Response(bytes.pipeThrough(counter)).arrayBuffer();
}

try {
  if (!document.createElement("canvas").getContext("webgl2")) throw new Error("no WebGL2");
  const [game, module] = await Promise.all([
    download(import("./hashlife.js")),
    download(fetchModule()),
    isEmbedded() || loadKeptFiles(complain),
  ]);
  await game.default({ module_or_path: module });
} catch (error) {
  if (error instanceof DownloadError) showFailure(error.message, "download");
  else showFailure(String(error));
}
