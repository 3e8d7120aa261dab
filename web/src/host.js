// What the window asks of the page. The other half of this is src/window/app/host/page.rs.

import { element, endLoading } from "./elements.js";
import { isWriting } from "./storage.js";

export { embedSnippet, isEmbedded, publish, showLink } from "./address.js";
export { askForClipboard, copy, expectCopy } from "./clipboard.js";
export { fail } from "./elements.js";
export { showPlaying } from "./embed.js";
export { chooseFiles } from "./files.js";
export { drawGlyph, measureGlyph } from "./glyphs.js";
export { setTyping } from "./keyboard.js";

/** @type {HTMLCanvasElement | undefined} */
let canvas;
let hasLostContext = false;
let isDrawingAtRisk = false;

/** Takes the place of the last one. */
export function newCanvas() {
  canvas?.remove();
  const made = document.createElement("canvas");
  made.setAttribute("role", "application");
  made.setAttribute("aria-label", "cellforge");
  made.setAttribute("aria-describedby", "status");
  made.addEventListener("webglcontextlost", () => (hasLostContext ||= made === canvas));
  document.body.prepend(made);
  [canvas, hasLostContext] = [made, false];
  return made;
}

export function userAgent() {
  return navigator.userAgent;
}

export function isContextLost() {
  return hasLostContext;
}

/**
 * @param {string} title
 * @param {string} description What the canvas shows, for a screen reader.
 * @param {string} language
 */
export function showFrame(title, description, language) {
  endLoading();
  const status = element("status", HTMLElement);
  if (status.textContent !== description) status.textContent = description;
  if (document.title !== title) document.title = title;
  if (document.documentElement.lang !== language) document.documentElement.lang = language;
}

/** @param {boolean} isSo Whether there is a drawing that has not been written anywhere yet. */
export function setAtRisk(isSo) {
  isDrawingAtRisk = isSo;
}

/** Whether leaving the page just now would lose something. */
export function isAtRisk() {
  return isDrawingAtRisk || isWriting();
}
