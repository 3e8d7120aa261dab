// Files that are kept between visits, in IndexedDB.

/** @typedef {{ name: string, bytes: Uint8Array, changed: number }} StoredFile */
/** @typedef {Omit<StoredFile, "bytes">} Copy */

const STORE = "files";

/** @type {Promise<IDBDatabase> | undefined} */
let database;
let writesUnderWay = 0;
/** Each change waits for the one before it. @type {Promise<unknown>} */
let lastChange = Promise.resolve();
/** What this tab last saw stored, under the names that the program knows. @type {Map<string, Copy>} */
const copies = new Map();

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function open() {
  const request = indexedDB.open("cellforge", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "name" });
  return resultOf(request);
}

/** @param {IDBTransactionMode} mode */
async function store(mode) {
  database ??= open();
  return (await database).transaction(STORE, mode).objectStore(STORE);
}

export async function readAll() {
  /** @type {StoredFile[]} */
  const stored = await resultOf((await store("readonly")).getAll());
  for (const { name, changed } of stored) copies.set(name, { name, changed });
  return stored;
}

/**
 * @param {string} name
 * @param {(files: IDBObjectStore) => Promise<Copy | undefined>} edit Returns what it has stored.
 */
function change(name, edit) {
  const run = async () => {
    const files = await store("readwrite");
    /** @type {Promise<Event>} */
    const ended = new Promise((resolve) => (files.transaction.oncomplete = files.transaction.onabort = resolve));
    const copy = await edit(files);
    if ((await ended).type === "abort") throw files.transaction.error;
    if (copy) copies.set(name, copy);
    else copies.delete(name);
  };
  writesUnderWay++;
  const done = lastChange.then(run).finally(() => writesUnderWay--);
  // Whoever depends on the change waits for it, and tells the user in plain words.
  lastChange = done.catch((why) => console.warn(`${name} is not stored:`, why));
  return done;
}

/**
 * Where this tab has the file stored, and whether another tab has since put something else there.
 * @param {IDBObjectStore} files
 * @param {string} name
 */
async function placeOf(files, name) {
  const copy = copies.get(name);
  const place = copy?.name ?? name;
  /** @type {StoredFile | undefined} */
  const found = await resultOf(files.get(place));
  return { place, isTaken: found !== undefined && found.changed !== copy?.changed };
}

/**
 * No tab replaces a pattern that it has not seen. Its own then goes under another name.
 * @param {StoredFile} file
 */
export function put(file) {
  return change(file.name, async (files) => {
    const { place, isTaken } = await placeOf(files, file.name);
    const suffix = Math.random().toString(36).slice(2, 8);
    const name = isTaken ? file.name.replace(/\.rle$/, `-${suffix}.rle`) : place;
    files.put({ ...file, name });
    return { name, changed: file.changed };
  });
}

/**
 * Nor does a tab delete what it has not seen.
 * @param {string} name
 */
export function erase(name) {
  return change(name, async (files) => {
    const { place, isTaken } = await placeOf(files, name);
    if (!isTaken) files.delete(place);
    return undefined;
  });
}

export function isWriting() {
  return writesUnderWay > 0;
}
