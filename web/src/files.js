// The program's files. The other half of this is src/platform/page/files.rs.
//
// A name with no folder is the user's: it is chosen or dropped, and writing it is a download.
// A file in a folder is kept in the browser's storage.

import { isEmbedded } from "./address.js";
import { tell } from "./cellforge.js";
import { element } from "./elements.js";
import { acquire, release } from "./locks.js";
import { limit } from "./memory.js";
import { erase, put, readAll } from "./storage.js";

/** @typedef {import("./storage.js").StoredFile} StoredFile */

const RECOVERY = /^state\/recovery-/;

/** The program cannot wait for a file, so all are at hand. @type {Map<string, StoredFile>} */
const files = new Map();
/** The last write of each kept file. @type {Map<string, Promise<void>>} */
const writes = new Map();

/** @param {string} name */
const isKept = (name) => name.includes("/");
/** @param {string} name */
const isRuleTable = (name) => /\.rule$/i.test(name);
/**
 * @param {string} name
 * @param {string} extension
 */
const withExtension = (name, extension) => name.replace(/\w+$/, extension);

/**
 * Nor can the program wait for a lock, so it is shown only the recovery files that this tab has
 * locked, which are all that no other tab has. The tab's own from before a reload counts as the newest.
 */
export async function loadKeptFiles() {
  try {
    for (const file of await readAll()) {
      const isFree = !RECOVERY.test(file.name) || (await acquire(withExtension(file.name, "lock")));
      if (isFree) files.set(file.name, file);
    }
    const own = files.get(sessionStorage.getItem("recovery") ?? "");
    if (own) own.changed = Date.now();
  } catch (why) {
    // The user is told when there is something to keep.
    console.warn(why);
  }
}

export function listenForFiles() {
  const chooser = element("chooser", HTMLInputElement);
  chooser.addEventListener("change", () => {
    void take([...(chooser.files ?? [])]);
    // So that choosing the same file again is a change.
    chooser.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    void take([...(event.dataTransfer?.files ?? [])]);
  });
}

export function chooseFiles() {
  const chooser = element("chooser", HTMLInputElement);
  try {
    // Safari allows this for a while after a click or a key, and `click` only within one.
    chooser.showPicker();
  } catch {
    chooser.click();
  }
}

/**
 * Opens one of the files. The rest are what it may need: a pattern's rule table, a lesson's patterns.
 * @param {File[]} chosen
 */
async function take(chosen) {
  const main =
    chosen.find(({ name }) => /\.lesson$/i.test(name)) ?? chosen.find(({ name }) => !isRuleTable(name)) ?? chosen[0];
  if (!main) return;
  for (const name of files.keys()) if (!isKept(name) && !isRuleTable(name)) files.delete(name);
  // The program holds a file's bytes, its text and its cells at once.
  const most = limit() / 4;
  for (const file of chosen) {
    if (file.size > most) return tell("too-large", `${file.size} ${most} ${file.name}`);
    try {
      const bytes = new Uint8Array(await file.arrayBuffer());
      files.set(file.name, { name: file.name, bytes, changed: Date.now() });
    } catch (why) {
      return tell("unreadable", `${file.name}: ${String(why)}`);
    }
  }
  tell("file", main.name);
}

/** @param {string} name */
export function read(name) {
  return files.get(name)?.bytes;
}

/**
 * @param {string} name
 * @param {Uint8Array} borrowed A view of the program's memory.
 */
export function write(name, borrowed) {
  const bytes = borrowed.slice();
  if (!isKept(name)) return download(name, new Blob([bytes]));
  const file = { name, bytes, changed: Date.now() };
  const isNew = !files.has(name);
  files.set(name, file);
  // An embedded page stores nothing, so it cannot disturb what the visitor keeps here.
  if (isEmbedded()) return;
  const written = put(file);
  writes.set(name, written);
  // A part that is not stored must not stand on the shelf as if it were.
  written.catch(() => isNew && files.get(name) === file && files.delete(name));
  try {
    if (RECOVERY.test(name)) sessionStorage.setItem("recovery", withExtension(name, "rle"));
  } catch {
    // After a reload the newest drawing comes first instead.
  }
}

/**
 * Resolves once the browser has stored the file, and rejects if it has refused to.
 * @param {string} name
 */
export async function stored(name) {
  await writes.get(name);
}

/**
 * @param {string} name
 * @param {Blob} contents
 */
function download(name, contents) {
  const link = document.createElement("a");
  // Without a type, a browser may guess one and add its extension.
  link.href = URL.createObjectURL(contents.slice(0, contents.size, "application/octet-stream"));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {string} name */
export function remove(name) {
  if (files.delete(name) && !isEmbedded()) void erase(name);
}

export function names() {
  return [...files.keys()];
}

/** @param {string} name */
export function changed(name) {
  return files.get(name)?.changed;
}

/** @param {string} name It is new, or was locked by {@link loadKeptFiles}. */
export function lock(name) {
  void acquire(name);
}

export { release as unlock };
