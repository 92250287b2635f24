// Starts and pauses the game's background tasks. The other side is src/platform/browser/tasks.rs.
//
// Binaryen's Asyncify has taught the module to unwind its calls into a buffer, and to rewind them
// from it. That saves WebAssembly's locals but not Rust's stack in memory, so each task has its own.

import { showFailure, wake } from "./page.js";

/** As much as the page's own. */
const STACK_BYTES = 1 << 20;
/** Enough for the locals of the deepest recursion. Untouched memory costs nothing. */
const BUFFER_BYTES = 8 << 20;
/** The buffer starts with the addresses of its first free byte and of its end. */
const HEADER_BYTES = 8;
const [UNWINDING, REWINDING] = [1, 2];

let game, buffer;
/** Each is the address past its end, since stacks grow downwards. */
const spareStacks = [];

const header = () => new Uint32Array(game.memory.buffer, buffer, 2);
const contents = (length) => new Uint8Array(game.memory.buffer, buffer + HEADER_BYTES, length);
const reserve = (bytes) => game.reserveForTasks(bytes) >>> 0;

function fillBuffer(locals) {
  header().set([buffer + HEADER_BYTES + locals.length, buffer + BUFFER_BYTES]);
  contents(locals.length).set(locals);
}

export function startTask(exports) {
  game = exports;
  buffer ??= reserve(BUFFER_BYTES);
  const stack = spareStacks.pop() ?? reserve(STACK_BYTES) + STACK_BYTES;
  runSlice({ stack, pointer: stack });
}

// A message comes back at once, where a timer would wait 4 ms, or a second in a hidden tab.
const { port1: sender, port2: receiver } = new MessageChannel();
const paused = [];
receiver.onmessage = () => runSlice(paused.shift());

function runSlice({ stack, pointer, locals }) {
  const callersPointer = game.__stack_pointer.value;
  game.__stack_pointer.value = pointer;
  try {
    if (locals) {
      fillBuffer(locals);
      game.asyncify_start_rewind(buffer);
    }
    game.runTask();
    if (game.asyncify_get_state() === UNWINDING) {
      game.asyncify_stop_unwind();
      const unwound = contents(header()[0] - buffer - HEADER_BYTES).slice();
      paused.push({ stack, pointer: game.__stack_pointer.value, locals: unwound });
      sender.postMessage(null);
    } else {
      spareStacks.push(stack);
      // The game looks at a long task only now and then. Its frame must not start on this stack.
      if (locals) queueMicrotask(wake);
    }
  } catch (error) {
    showFailure(String(error));
  } finally {
    game.__stack_pointer.value = callersPointer;
  }
}

/** A task calls this to pause, and is in the same call again once it has been rewound. */
export function pauseTask() {
  if (game.asyncify_get_state() === REWINDING) return game.asyncify_stop_rewind();
  fillBuffer([]);
  game.asyncify_start_unwind(buffer);
}
