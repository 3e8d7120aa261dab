// The clipboard, which a page may use only at the user's wish, and never at once.

import { tell } from "./cellforge.js";

/** A copy whose text has not come by now was refused. */
const PATIENCE_MS = 30_000;

/** The copy that has begun, and how to give it its text. @type {{ fill: (text: Blob) => void, written: Promise<void> } | undefined} */
let expected;

export function listenToClipboard() {
  addEventListener("paste", (event) => {
    event.preventDefault();
    tell("paste", event.clipboardData?.getData("text/plain") ?? "");
  });
}

/** For the Paste button. Ctrl+V needs no permission. */
export async function askForClipboard() {
  try {
    tell("paste", await navigator.clipboard.readText());
  } catch {
    tell("no-paste", "");
  }
}

/** Begins a copy within the user's click or key, which Safari insists on. {@link copy} ends it. */
export function expectCopy() {
  if (!navigator.clipboard?.write) return;
  /** @type {(text: Blob) => void} */
  let fill = () => {};
  /** @type {Promise<Blob>} */
  const text = new Promise((resolve, reject) => {
    fill = resolve;
    setTimeout(reject, PATIENCE_MS);
  });
  const written = navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
  // If no text comes, the clipboard keeps what it had.
  for (const promise of [text, written]) promise.catch(() => {});
  expected = { fill, written };
}

/** @param {string} text */
export async function copy(text) {
  const begun = expected;
  expected = undefined;
  begun?.fill(new Blob([text], { type: "text/plain" }));
  const write = () => navigator.clipboard.writeText(text);
  try {
    await (begun ? begun.written.catch(write) : write());
  } catch {
    // A page from a plain http server, as in a classroom, has only the older way.
    /** @param {ClipboardEvent} event */
    const fill = (event) => {
      event.preventDefault();
      event.clipboardData?.setData("text/plain", text);
    };
    addEventListener("copy", fill);
    if (!document.execCommand("copy")) tell("no-copy", "");
    removeEventListener("copy", fill);
  }
}
