// What the page keeps through a reload, a second tab, a refused download and full storage.

import assert from "node:assert/strict";
import { after, before, it } from "node:test";

import { BOARD, boardWith, draw, middleCell } from "./board.js";
import { DESKTOP, FLAGS, Site, linkTo, until } from "./harness.js";

/** Where the buttons are in the small window. */
const BUTTONS = { restore: [387, 316], nextStep: [501, 59] };
/** A window that shows the whole Draw tab, and where its buttons are. */
const TALL = { size: { width: 1000, height: 1000 }, drawTab: [90, 63], addPart: [80, 890] };
const OFFER = /^Another drawing is kept/m;

let site;
before(async () => (site = await Site.start(FLAGS.webgl)));
after(() => site.stop());
const test = (name, work, device = DESKTOP) => it(name, () => site.visit(device, work));

const addressIs = (tab, rest) => until(() => `${rest} in ${tab.page.url()}`, () => tab.page.url() === site.address + rest);

/** Keeps everything as a part. The panel is left open. */
async function addPart(tab, name) {
  await tab.press("Control+a");
  await tab.page.setViewportSize(TALL.size);
  await tab.frames();
  await tab.click(TALL.drawTab);
  await tab.click(TALL.addPart);
  await tab.answer(name);
}

const storedParts = (tab) =>
  tab.page.evaluate(async () => {
    const { names, read } = await import("./files.js");
    const parts = names().filter((name) => name.startsWith("parts/"));
    return parts.map((name) => /^#N (.*)/m.exec(new TextDecoder().decode(read(name)))[1]).sort();
  });

const withoutDownloads = { ...DESKTOP, acceptDownloads: false };
test("keeps a drawing and its view though its download is refused", async (open) => {
  const tab = await boardWith(open, [[0, 0], [1, 0]]);
  await tab.press("Control+s");
  await tab.answer("glider v1.2");
  await tab.shows("Saved glider v1.2.rle");
  await tab.press("n");
  const second = tab.page.waitForEvent("download");
  await tab.press("Control+s");
  await second;
  await tab.frames();
  assert.equal(await tab.page.title(), "Board - cellforge");

  await tab.reloadOnceSafe();
  await tab.shows("Board", "Generation 0", "Population 2");
  await tab.press("Control+z");
  await draw(tab, [[-1, 0]]);
  await tab.shows("Board", "Population 3");
  assert.ok((await tab.brightShare(middleCell)) > 0.9);
}, withoutDownloads);

test("has a link in its address only while that gives the world", async (open) => {
  const tab = await boardWith(open, [[0, 0]]);
  await addressIs(tab, "");
  await tab.share();
  await tab.reloadOnceSafe();
  await tab.shows("Population 1", OFFER);
  await tab.frames();
  await draw(tab, [[1, 0]]);
  await addressIs(tab, "");
  await tab.download("two.rle");
  await tab.reloadOnceSafe();
  await tab.shows("Population 2", OFFER);

  await tab.share();
  await tab.press("Escape");
  await tab.click(BUTTONS.restore);
  await tab.shows("Population 1", OFFER);
  await addressIs(tab, "");
  await tab.frames();
  await tab.reloadOnceSafe();
  await tab.shows("Population 1", OFFER);
});

test("follows a link to another, a file and a lesson's steps", async (open) => {
  const tab = await open(`${BOARD}&speed=20).`);
  await tab.shows("Board");
  await tab.choose({ "dot.rle": "#N Dot\nx = 1, y = 1\no!" });
  await tab.shows("Dot");
  await addressIs(tab, "");
  await tab.page.evaluate((link) => navigator.clipboard.writeText(link), `${site.address}#lesson=the-game-of-life`);
  await tab.press("Control+v");
  await addressIs(tab, "#lesson=the-game-of-life");
  await tab.click(BUTTONS.nextStep);
  await until(() => "the next step", () => tab.page.url().includes("&step="));
  await tab.frames();
  const title = await tab.page.title();
  await tab.page.reload();
  await until(() => title, async () => (await tab.page.title()) === title);
});

test("keeps the drawings and the parts of two tabs", async (open) => {
  const tabs = [await boardWith(open, [[0, 0]]), await boardWith(open, [[0, 0], [1, 0]])];
  for (const [index, name] of ["Gun", "gun!"].entries()) {
    await tabs[index].page.bringToFront();
    await addPart(tabs[index], name);
    await tabs[index].shows(`${name} is now among your parts`);
    await tabs[index].isSafe();
  }
  for (const tab of tabs) await tab.page.close();
  const tab = await open();
  await tab.shows("Board", /^Population [12]$/m, OFFER);
  assert.deepEqual(await storedParts(tab), ["Gun", "gun!"]);
});

test("says so when its storage is full, and warns on leaving", async (open, context) => {
  await context.addInitScript(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  const tab = await boardWith(open, [[0, 0]]);
  await tab.shows(/could not keep your drawing/);
  await addPart(tab, "Gun");
  await tab.shows(/could not keep the part Gun/);
  assert.deepEqual([await tab.mayLeave(), await storedParts(tab)], [false, []]);
});

test("has the browser draw the letters that its own fonts lack", async (open, context) => {
  await context.addInitScript(() => {
    const fillText = CanvasRenderingContext2D.prototype.fillText;
    globalThis.drawn = new Set();
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
      globalThis.drawn.add(text);
      fillText.call(this, text, ...place);
    };
  });
  const tab = await open(linkTo("#N Life 生命 あ 🦀\nx = 1, y = 1\no!"));
  await tab.shows("Life 生命 あ 🦀");
  assert.deepEqual(await tab.page.evaluate(() => [...globalThis.drawn]), [..."生命あ🦀"]);
}, { viewport: { width: 600, height: 420 } });
