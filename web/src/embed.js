// The page as a frame in another page: only the grid and a play button.

import { tell } from "./cellforge.js";
import { element } from "./elements.js";

let isInView = false;
/** @type {(isSeen: boolean) => void} */
let onChange = () => {};

export function isSeen() {
  return isInView && !document.hidden;
}

/**
 * Resolves when the frame first comes into view. Until then it compiles nothing.
 * @returns {Promise<void>}
 */
export function firstSight() {
  document.body.classList.add("embedded");
  const observer = new IntersectionObserver((changes) => {
    isInView = changes.at(-1)?.isIntersecting ?? isInView;
    onChange(isSeen());
  });
  observer.observe(document.documentElement);
  document.addEventListener("visibilitychange", () => onChange(isSeen()));
  return new Promise((resolve) => (onChange = (isSo) => isSo && resolve()));
}

export function listenAsEmbedded() {
  onChange = (isSo) => tell(isSo ? "in-sight" : "out-of-sight", "");
  onChange(isSeen());
  element("play", HTMLButtonElement).addEventListener("click", () => tell("toggle", ""));
  // Keys and the wheel stay those of the page around, so that its reader can go on scrolling.
  const early = { capture: true, passive: true };
  addEventListener("keydown", (event) => event.stopPropagation(), early);
  addEventListener("wheel", (event) => event.ctrlKey || event.stopPropagation(), early);
}

/** @param {boolean} isPlaying */
export function showPlaying(isPlaying) {
  element("play", HTMLButtonElement).classList.toggle("playing", isPlaying);
}
