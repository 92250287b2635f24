// The game's files. The other side is src/platform/browser/files.rs.
//
// The game reads without waiting, so all of them are in memory. Those whose path has a root are
// also written to IndexedDB, and writing any other is a download.

const STORE = "files";
const files = new Map();
/** The locks of this tab, and those that other tabs held when it started. */
const ownLocks = new Set();
const locked = new Set();
/** The backups that this tab has written. */
const ownBackups = new Set();
const otherTabs = new BroadcastChannel("hashlife");
/** How long other tabs have to name their locks, where there are no Web Locks. */
const ROLL_CALL_MS = 300;
let wake = () => {};
let database;
let reportLoss;

const isKept = (path) => path.startsWith("/");
const isBackup = (path) => path.startsWith("/data/recovery/");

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
    await findLocks();
  } catch (error) {
    reportLoss(error);
  }
}

/** Only a secure origin has Web Locks. */
async function findLocks() {
  if (navigator.locks) return (await navigator.locks.query()).held.forEach(({ name }) => locked.add(name));
  otherTabs.postMessage({ rollCall: true });
  await new Promise((done) => setTimeout(done, ROLL_CALL_MS));
}

export const whenChangedElsewhere = (listener) => (wake = listener);

otherTabs.onmessage = ({ data: { rollCall, holds, written, removed } }) => {
  if (rollCall) otherTabs.postMessage({ holds: [...ownLocks] });
  holds?.forEach((name) => locked.add(name));
  if (written) files.set(written.path, written);
  // A tab that slept through a roll call was taken for gone, and its work is still being done.
  if (ownBackups.has(removed)) keep((store) => store.put(files.get(removed)));
  else if (removed && !isBackup(removed)) files.delete(removed);
  if (written || removed) wake();
};

/** Adds a file, removes one, or does both in one transaction. */
function change({ written, removed }) {
  files.delete(removed);
  ownBackups.delete(removed);
  if (written) files.set(written.path, written);
  const writesBackup = written && isBackup(written.path);
  if (writesBackup) ownBackups.add(written.path);
  keep((store) => {
    if (removed) store.delete(removed);
    if (written) store.put(written);
  });
  otherTabs.postMessage({ written: writesBackup ? undefined : written, removed });
}

function keep(write) {
  if (!database) return;
  try {
    const transaction = database.transaction(STORE, "readwrite");
    transaction.onabort = () => reportLoss(transaction.error);
    write(transaction.objectStore(STORE));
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
  ownLocks.add(name);
  navigator.locks?.request(name, () => new Promise(() => {})).catch(reportLoss);
  // There is now work to lose, and storage that is not persistent may be evicted.
  navigator.storage?.persist?.();
}

export function remove(path) {
  if (files.has(path)) change({ removed: path });
}

export function rename(from, to) {
  const file = files.get(from);
  if (file) change({ written: { ...file, path: to }, removed: from });
  return file !== undefined;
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
    if (isKept(path)) change({ written: file });
    else download(path, file.contents);
  }
}
