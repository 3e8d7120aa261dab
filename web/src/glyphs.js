// Letters that the window's own fonts lack, such as Chinese and emoji, in the browser's fonts.

/** A cluster with countless marks on it is cut to this many times the font's size. */
const LARGEST = 4;

/** @type {CanvasRenderingContext2D | null | undefined} */
let context;

/** @param {number} size In pixels. */
function contextFor(size) {
  context ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (context) [context.font, context.fillStyle] = [`${size}px system-ui, sans-serif`, "white"];
  return context;
}

/**
 * @param {string} cluster
 * @param {number} size
 * @returns {number[]} The left and top of its box from its origin, the width and height, and the advance.
 */
export function measureGlyph(cluster, size) {
  const ink = contextFor(size)?.measureText(cluster);
  if (!ink) return [];
  /** @param {number} reach */
  const padded = (reach) => Math.ceil(Math.min(Math.max(reach, 0), LARGEST * size)) + 1;
  const [left, top] = [padded(ink.actualBoundingBoxLeft), padded(ink.actualBoundingBoxAscent)];
  return [-left, -top, left + padded(ink.actualBoundingBoxRight), top + padded(ink.actualBoundingBoxDescent), ink.width];
}

/**
 * @param {string} cluster
 * @param {number} size
 * @returns {Uint8Array} The pixels of its box, as RGBA.
 */
export function drawGlyph(cluster, size) {
  const [left = 0, top = 0, width = 1, height = 1] = measureGlyph(cluster, size);
  // A new size clears the canvas, and its font with it.
  if (context) Object.assign(context.canvas, { width, height });
  contextFor(size)?.fillText(cluster, -left, -top);
  return new Uint8Array(context?.getImageData(0, 0, width, height).data ?? []);
}
