// The page around the canvas. The other side is src/platform/browser/page.rs.

import { receive, whenChangedElsewhere } from "./files.js";

const canvas = document.getElementById("game");
const cover = document.getElementById("cover");

// Events wait here until the game listens.
const early = [];
let send = (event) => early.push(event);

export function listen(listener) {
  send = (event) => listener(JSON.stringify(event, wellFormed));
  early.splice(0).forEach(send);
}

const wellFormed = (_, value) => (typeof value === "string" ? value.toWellFormed() : value);

export const wake = () => send("woken");
export const complain = (complaint) => send({ complaint });
export const announce = (notice) => (document.getElementById("notice").textContent = notice);
export const isApple = () => /Mac|iPhone|iPad/.test(navigator.userAgent);

let hasStarted = false;
let hasFailed = false;

export function showGame() {
  hasStarted = true;
  cover.hidden = !hasFailed;
  if (!isEmbedded()) canvas.focus();
}

const ADVICE = {
  stopped: "The game has stopped, perhaps for want of memory. Reload the page to get your unsaved work back.",
  download: "The game could not be downloaded. Check your connection, and reload the page.",
  browser: "The game could not start. It needs a recent browser, with WebGL2 turned on.",
};

export function showFailure(cause, advice = hasStarted ? "stopped" : "browser") {
  if (hasFailed) return;
  hasFailed = true;
  cover.hidden = false;
  cover.querySelector("progress").hidden = true;
  document.getElementById("cause").textContent = cause;
  document.getElementById("advice").textContent = ADVICE[advice];
}

// Rust ends with a trap, and no panic, when an allocation fails.
addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) showFailure(String(error));
});
canvas.addEventListener("webglcontextlost", () => showFailure("the graphics context was lost"));

// This is where winit puts the window's title.
new MutationObserver(() => (document.title = canvas.getAttribute("alt"))).observe(canvas, {
  attributeFilter: ["alt"],
});

// Links

export const address = () => location.href.split("#")[0];
export const hasLink = () => location.hash !== "";

const followLink = () => send({ link: location.hash.slice(1) });
addEventListener("hashchange", followLink);
if (hasLink()) followLink();

// A frame on another page

const wasEmbedded = new URLSearchParams(location.hash.slice(1)).has("embed");
export const isEmbedded = () => wasEmbedded;

if (isEmbedded()) {
  document.body.classList.add("embedded");
  const opener = document.getElementById("open");
  const aim = () => (opener.hash = location.hash.slice(1).split("&").filter((field) => !/^embed(=|$)/.test(field)).join("&"));
  opener.href = address();
  aim();
  addEventListener("hashchange", aim);
  // With no root, this watches the view of the outermost page.
  new IntersectionObserver((changes) => send({ inSight: changes.at(-1).isIntersecting })).observe(canvas);
}

// Back
//
// The history has an entry for each screen behind the present one, which holds its depth.

const depthNow = () => history.state?.depth ?? 0;
let depth = 0;
let link = location.hash;

export function setDepth(wanted) {
  // A frame shares its history with the page around it.
  if (isEmbedded()) return;
  depth = wanted;
  while (depthNow() < depth) history.pushState({ depth: depthNow() + 1 }, "");
  if (depthNow() > depth) history.go(depth - depthNow());
}

addEventListener("popstate", () => {
  const isSameLink = link === location.hash;
  link = location.hash;
  if (!isSameLink) depth = depthNow();
  else if (depthNow() < depth) send({ wentBack: depthNow() });
  // Forward cannot know which screen to open.
  else setDepth(depth);
});

// Files

whenChangedElsewhere(wake);

/** Gives the names of the patterns. Rule files that come with a pattern are only there for it. */
async function receiveAll(files) {
  const names = [];
  for (const file of files) {
    await receive(file).then(
      () => names.push(file.name),
      (error) => complain(`${file.name}: ${error.message}`),
    );
  }
  const patterns = names.filter((name) => !/\.(rule|table|tree)$/.test(name));
  return patterns.length > 0 ? patterns : names;
}

export function pickFile() {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.onchange = input.oncancel = async () => {
    send({ picked: (await receiveAll(input.files))[0] ?? null });
    canvas.focus();
  };
  try {
    input.showPicker();
  } catch (error) {
    send({ picked: null });
    complain(`The browser did not show its picker, but dropping a file works too: ${error.message}`);
  }
}

async function takeIn(transfer, sendText) {
  if (isEmbedded()) return;
  const text = transfer.getData("text/plain");
  if (transfer.files.length === 0) return sendText(text);
  for (const dropped of await receiveAll([...transfer.files])) send({ dropped });
}

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  takeIn(event.dataTransfer, (opened) => send({ opened }));
});

// The clipboard

addEventListener("paste", (event) => takeIn(event.clipboardData, (pasted) => send({ pasted })));

export async function readClipboard() {
  send({ clipboard: await navigator.clipboard.readText().catch(() => null) });
}

export function writeClipboard(text) {
  navigator.clipboard.writeText(text).then(
    () => send({ copied: true }),
    () => send({ copied: false }),
  );
}

// Only a secure origin has `navigator.clipboard`, which a text field's Copy calls too.
navigator.clipboard ??= {
  readText: () => Promise.reject(),
  async writeText(text) {
    const fill = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
      event.stopPropagation();
    };
    addEventListener("copy", fill, { capture: true });
    const isCopied = document.execCommand("copy");
    removeEventListener("copy", fill, { capture: true });
    if (!isCopied) throw new Error("the browser did not allow the copy");
  },
};

// Keys and the wheel

/** Those that the browser acts on alone. Paste comes back as an event, with its text. */
function isBrowsers({ key, ctrlKey, metaKey, shiftKey }) {
  const letters = shiftKey ? /^[cijr]$/i : /^[vlr0+=-]$/i;
  return /^F(5|11|12)$/.test(key) || ((ctrlKey || metaKey) && letters.test(key));
}

addEventListener(
  "keydown",
  (event) => {
    if (isBrowsers(event)) return event.stopPropagation();
    // A text field cuts and copies on the events that these keys cause.
    const cutsOrCopies = (event.ctrlKey || event.metaKey) && /^[cx]$/i.test(event.key);
    if (event.target === canvas && !cutsOrCopies && !event.altKey) event.preventDefault();
  },
  { capture: true },
);

addEventListener(
  "wheel",
  (event) => {
    // A reader who is scrolling past a frame has not asked to zoom it.
    if (isEmbedded() && document.activeElement !== canvas && !event.ctrlKey) return event.stopPropagation();
    event.preventDefault();
    // A pinch on a touchpad comes as Ctrl with the wheel, at 100 times the logarithm of its scale.
    if (!event.ctrlKey) return;
    event.stopPropagation();
    send({ pinched: Math.max(-0.5, Math.min(0.5, -event.deltaY / 100 / Math.LN2)) });
  },
  { capture: true, passive: false },
);

canvas.addEventListener("contextmenu", (event) => event.preventDefault());

// A phone's keyboard
//
// To bring it up, bevy_egui gives the focus to a hidden input. That passes on only text and
// Backspace, and only on these devices.

const hasScreenKeyboard = /Android|iPhone|iPad|iPod|webOS|BlackBerry/.test(navigator.userAgent);
const isHiddenInput = (element) => element?.id === "egui_text_agent";

// The field keeps its cursor only while the game believes that it has the focus.
addEventListener("blur", (event) => isHiddenInput(event.relatedTarget) && event.stopPropagation(), true);
addEventListener("focusin", ({ target }) => isHiddenInput(target) && !hasScreenKeyboard && canvas.focus());

let fieldEdges = [];
export const placeFields = (edges) => void (fieldEdges = edges);

function isOnField({ clientX: x, clientY: y }) {
  const holds = (_, at) => at % 4 === 0 && x >= fieldEdges[at] && y >= fieldEdges[at + 1] && x <= fieldEdges[at + 2] && y <= fieldEdges[at + 3];
  return fieldEdges.some(holds);
}

function bringUpKeyboard() {
  const input = document.getElementById("egui_text_agent");
  input.hidden = false;
  input.focus({ preventScroll: true });
}

let hasTappedField = false;

// On iOS a keyboard comes up only within the handler of a tap, which is before the game has seen that tap.
// This runs after bevy_egui's own handler there, which would take the focus away again.
addEventListener("touchend", ({ changedTouches: [touch] }) => {
  hasTappedField = hasScreenKeyboard && isOnField(touch);
  if (hasTappedField) bringUpKeyboard();
});

// Elsewhere bevy_egui takes it away in the next frame, since it judges a tap by the frame before.
addEventListener("focusout", ({ target }) => {
  if (!isHiddenInput(target) || !hasTappedField) return;
  hasTappedField = false;
  queueMicrotask(bringUpKeyboard);
});
addEventListener("touchstart", () => (hasTappedField = false), { capture: true });

// The keyboard lies over the page, so the game is fitted into what it leaves.
visualViewport.addEventListener("resize", () => {
  const isCovered = visualViewport.scale === 1 && visualViewport.height < innerHeight - 1;
  document.body.style.height = isCovered ? `${visualViewport.height}px` : "";
  scrollTo(0, 0);
});

// On iOS a tap's `mousedown` comes after that, and would give the focus back to the canvas.
canvas.addEventListener("mousedown", (event) => isHiddenInput(document.activeElement) && event.preventDefault());

for (const type of ["input", "keydown", "keyup"]) {
  addEventListener(type, (event) => {
    if (!isHiddenInput(event.target)) return;
    if (event.key === "Enter") canvas.dispatchEvent(new KeyboardEvent(type, event));
    wake();
  });
}
