// Loads the game behind a progress bar.

import { loadKeptFiles } from "./files.js";
import { complain, showFailure } from "./page.js";
import { runTasksWith } from "./tasks.js";

// It is stored compressed, since not every server compresses. Some would inflate a `.gz`.
async function fetchModule() {
  const response = await fetch("hashlife_bg.wasm.gzip");
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  const bar = document.querySelector("progress");
  const counter = new TransformStream({
    transform(chunk, output) {
      bar.value += chunk.length;
      output.enqueue(chunk);
    },
  });
  const bytes = response.body.pipeThrough(new DecompressionStream("gzip")).pipeThrough(counter);
  return new Response(bytes, { headers: { "Content-Type": "application/wasm" } });
}

try {
  if (!document.createElement("canvas").getContext("webgl2")) throw new Error("no WebGL2");
  const [game, module] = await Promise.all([
    import("./hashlife.js"),
    fetchModule(),
    loadKeptFiles(complain),
  ]);
  runTasksWith(game.runTask);
  await game.default({ module_or_path: module });
} catch (error) {
  showFailure(String(error));
}
