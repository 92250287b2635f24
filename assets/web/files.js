// The game's files. The other side is src/platform/browser/files.rs.
//
// The game reads without waiting, so all of them are in memory. Those whose path has a root are
// also written to IndexedDB, and writing any other is a download.

const STORE = "files";
const files = new Map();
const locked = new Set();
let database;
let reportLoss;

const isKept = (path) => path.startsWith("/");

const outcomeOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export async function loadKeptFiles(complain) {
  reportLoss = (error) =>
    complain(`This browser is not keeping your settings and work, so do save it: ${error}`);
  try {
    const opening = indexedDB.open("hashlife", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "path" });
    database = await outcomeOf(opening);
    const kept = await outcomeOf(database.transaction(STORE).objectStore(STORE).getAll());
    for (const file of kept) files.set(file.path, file);
    // Only a secure origin has locks. Elsewhere another tab's work is offered early.
    for (const { name } of (await navigator.locks?.query())?.held ?? []) locked.add(name);
  } catch (error) {
    reportLoss(error);
  }
}

function keep(change) {
  if (!database) return;
  try {
    const transaction = database.transaction(STORE, "readwrite");
    transaction.onabort = () => reportLoss(transaction.error);
    change(transaction.objectStore(STORE));
    // So that a reload just now does not undo it.
    transaction.commit();
  } catch (error) {
    reportLoss(error);
  }
}

function download(name, contents) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Takes in one of the user's files. */
export async function receive(file) {
  if (file.size > 2 ** 30) throw new Error("the file passes the limit of 1 GiB");
  const contents = new Uint8Array(await file.arrayBuffer());
  files.set(file.name, { contents, time: file.lastModified });
}

export const contentsOf = (path) => files.get(path)?.contents;
export const timeOf = (path) => files.get(path).time;
export const paths = () => [...files.keys()];
export const isLocked = (name) => locked.has(name);

export function takeLock(name) {
  navigator.locks?.request(name, () => new Promise(() => {})).catch(reportLoss);
}

export function remove(path) {
  if (files.delete(path)) keep((store) => store.delete(path));
}

export class Draft {
  #parts = [];
  #length = 0;

  append(bytes) {
    this.#parts.push([bytes.slice(), this.#length]);
    this.#length += bytes.length;
  }

  saveAs(path) {
    const file = { path, contents: new Uint8Array(this.#length), time: Date.now() };
    for (const [bytes, offset] of this.#parts) file.contents.set(bytes, offset);
    if (!isKept(path)) return download(path, file.contents);
    files.set(path, file);
    keep((store) => store.put(file));
  }
}
