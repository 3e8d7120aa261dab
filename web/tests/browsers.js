// The built page in Firefox and WebKit. tests/platforms/run installs them, and gives them a screen.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { it } from "node:test";

import { R_PENTOMINO, boardWithPentomino, middleCell } from "./board.js";
import { DESKTOP, cellsOf, linkTo, serve, until } from "./harness.js";
import { Browser } from "./webdriver.js";

// WebKitGTK 2.50 now and then corrupts a WebAssembly program that it compiles in the background, and not only
// this one. The test would then fail at random, so it has WebKit compile on the page's own thread.
process.env.JSC_useConcurrentJIT = "0";

function clipboard() {
  try {
    return execFileSync("xclip", ["-out", "-selection", "clipboard"], { encoding: "utf8", stdio: "pipe" });
  } catch {
    // It is empty.
    return "";
  }
}

for (const [name, drawing] of [
  ["Firefox", /WebGL2/],
  ["Firefox with WebGPU", /WebGPU/],
  ["WebKit", /WebGL2/],
]) {
  it(`${name} shows a soup, and draws, keeps, copies, runs and identifies a pattern`, async (test) => {
    const browser = await Browser.start(name);
    const { server, address } = await serve();
    test.after(() => browser.stop().finally(() => server.close().closeAllConnections()));
    const open = (rest = "") => browser.open(address + rest, DESKTOP.viewport);
    await (await open()).shows(/Random soup/, /Generation [1-9]\d/, drawing);

    const tab = await boardWithPentomino(open);
    await until(() => "the cells", async () => (await tab.brightShare(middleCell)) > 0.9);
    await tab.reloadOnceSafe();
    await tab.shows("Population 5", "Paused");
    await tab.press("Control+c");
    assert.equal(cellsOf(await until(() => "the clipboard", clipboard)), R_PENTOMINO);
    await tab.goTo("1103");
    await tab.shows("Generation 1,103", "Population 116");

    const glider = await open(linkTo("x = 3, y = 3\nbo$2bo$3o!"));
    await glider.shows("Population 5");
    await glider.press("i");
    await glider.shows(/spaceship/);
  });
}
