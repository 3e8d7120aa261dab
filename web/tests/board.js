// An empty board with large cells, for tests that draw.

import { linkTo } from "./harness.js";

export const R_PENTOMINO = "b2o$2o$bo!";
/** Nine cells fill the view, so a click need not be exact. No glider meets anything by generation 1103. */
export const BOARD = linkTo("#N Board\nx = 0, y = 0, rule = B3/S23:T576,576\n!", "&view=-4,-4,9,9");
/** Where the middle of the grid is on the screen, and the side of a cell of the board. */
const ON_DESKTOP = { x: 300, y: 194, side: 33 };
export const ON_PHONE = { x: 195, y: 427, side: 42 };

export const at = ({ x, y, side }, across, down) => ({ x: x + across * side, y: y + down * side });
export const middleCell = { x: ON_DESKTOP.x - 8, y: ON_DESKTOP.y - 8, width: 16, height: 16 };

export async function draw(tab, cells) {
  for (const cell of cells) {
    const { x, y } = at(ON_DESKTOP, ...cell);
    await tab.page.mouse.click(x, y);
  }
}

/** A new tab, with these cells drawn on the board. */
export async function boardWith(open, cells) {
  const tab = await open(BOARD);
  await tab.shows("Board", "Population 0");
  await tab.frames();
  await draw(tab, cells);
  await tab.shows(`Population ${cells.length}`);
  return tab;
}

export const boardWithPentomino = (open) => boardWith(open, [[0, -1], [1, -1], [-1, 0], [0, 0], [0, 1]]);
