// The page with no network, and inside another page.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { afterEach, beforeEach, it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { boardWithPentomino } from "./board.js";
import { DESKTOP, FLAGS, Site, Tab, builtFile, until } from "./harness.js";

/** Where Share's button for the snippet is, in the small window. */
const COPY_FOR_A_PAGE = [168, 254];

let site;
beforeEach(async () => (site = await Site.start(FLAGS.webgl)));
afterEach(() => site.stop());
const test = (name, work) => it(name, () => site.visit(DESKTOP, work));

const hasWorker = (tab, state) =>
  until(
    () => `a worker that is ${state}`,
    () => tab.page.evaluate(async (state) => Boolean((await navigator.serviceWorker.getRegistration())?.[state]), state),
  );

/** As web/build would leave the site after a change to its style. */
async function publishNewVersion() {
  const digest = (bytes) => createHash("sha256").update(bytes).digest("hex");
  const old = await builtFile("style.css");
  const style = `${old}html { --version: new; }`;
  site.changed.set("style.css", style);
  site.changed.set("offline-worker.js", String(await builtFile("offline-worker.js")).replace(digest(old), digest(style)));
}

const isNew = (tab) => tab.page.evaluate(() => getComputedStyle(document.body).getPropertyValue("--version") === "new");

test("can be installed, and works with its host gone", async (open, context) => {
  const first = await open();
  await hasWorker(first, "active");
  const browser = await context.newCDPSession(first.page);
  assert.deepEqual((await browser.send("Page.getAppManifest")).errors, []);
  const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);
  await first.page.close();

  site.server.close().closeAllConnections();
  const tab = await open("?lang=es#soup=0.3&seed=1&size=32x32");
  // The usual soup is at generation 0 too, for a moment before the link opens.
  await tab.shows(/semilla 1$/m, "Generación 0");
  await tab.frames();
  await tab.press("i");
  await tab.shows(/bloque|parpadeador|colmena/i);
});

test("takes a new version once no tab runs the old one, and keeps the drawing", async (open) => {
  const tab = await boardWithPentomino(open);
  await hasWorker(tab, "active");
  await publishNewVersion();
  await tab.reloadOnceSafe();
  await tab.shows("Population 5");
  await hasWorker(tab, "waiting");

  const second = await open();
  await second.shows(/Random soup/);
  assert.deepEqual([await isNew(tab), await isNew(second)], [false, false]);
  await second.page.close();

  await tab.reloadOnceSafe();
  await until(() => "the new version", () => isNew(tab).catch(() => false));
  await tab.shows("Population 5", "Paused");
  assert.equal((await tab.page.evaluate(() => caches.keys())).length, 1);
});

test("shares a snippet, whose frames run only in view and leave the visitor's drawing alone", async (open) => {
  const author = await open("#soup=0.3&seed=1&size=64x64&play=1");
  await author.shows(/Generation [1-9]/);
  await author.share();
  await author.frames();
  await author.click(COPY_FOR_A_PAGE);
  const snippet = await author.page.evaluate(() => navigator.clipboard.readText());
  assert.match(snippet, /^<iframe src="[^"]*\?embed#.*&amp;soup=0.3&amp;seed=1/);
  await author.page.close();
  const own = await boardWithPentomino(open);
  await own.isSafe();
  await own.page.close();

  site.changed.set("blog.html", `<!doctype html><link rel="icon" href="icon.svg">${`${snippet}<p style="height: 500px"></p>`.repeat(10)}`);
  const { page } = await open("blog.html");
  const frames = (await page.locator("iframe").all()).map((frame) => new Tab(frame.contentFrame()));
  const generation = async (frame) => /Generation (.*)/.exec(await frame.status())[1];
  await frames[0].shows(/seed 1/, /Generation [1-9]\d/);
  assert.equal(await frames[1].page.locator("canvas").count(), 0);

  await frames[0].page.getByRole("button", { name: "Pause" }).click();
  await frames[0].shows("Paused");
  await page.mouse.click(300, 100);
  await frames[0].page.getByRole("button", { name: "Play" }).click();
  await page.mouse.move(300, 100);
  await page.mouse.wheel(0, 920);
  await frames[1].shows(/Generation [1-9]\d/);
  const stopped = await generation(frames[0]);
  await sleep(3000);
  await page.mouse.wheel(0, -920);
  const resumed = await until(() => "the first frame", async () => (await generation(frames[0])) !== stopped && generation(frames[0]));
  assert.ok(resumed - stopped < 40, `it went on unseen, from ${stopped} to ${resumed}`);
  await page.close();

  const again = await open();
  await again.shows("Population 5", "Paused");
  assert.doesNotMatch(await again.status(), /Another drawing/);
});
