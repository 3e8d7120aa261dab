// Measures the built page without WebGPU: `xvfb-run node web/bench.js target/release/cellforge [Firefox] [WebKit]`.
// The native program is timed beside it, on one thread with 128-bit vectors.

import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";

import { FLAGS, Site, Tab, builtFile, serve } from "./tests/harness.js";
import { Browser } from "./tests/webdriver.js";

const ROUNDS = 3;
const DESKTOP = { viewport: { width: 1280, height: 800 } };
const [LAB_TAB, BENCHMARK_BUTTON] = [[195, 63], [55, 784]];
const [program, ...otherBrowsers] = process.argv.slice(2);

function nativeRate() {
  const env = { ...process.env, CELLFORGE_SIMD: "sse2", RAYON_NUM_THREADS: "1" };
  const report = execFileSync(program, ["bench", "--engine", "cpu", "--json"], { env, encoding: "utf8" });
  return Math.round(JSON.parse(report).generations_per_second);
}

/** A new browser has nothing compiled or cached. */
async function inChromium(work) {
  const site = await Site.start(FLAGS.webgl);
  await site.visit(DESKTOP, (open) => work(open, site)).finally(() => site.stop());
}

async function inAnother(name, work) {
  const [{ server, address }, browser] = [await serve(), await Browser.start(name)];
  await work(() => browser.open(address, DESKTOP.viewport)).finally(() => browser.stop().finally(() => server.close()));
}

async function printSize(open) {
  const tab = await open();
  await tab.shows(/Generation [1-9]/);
  const addresses = await tab.page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  const names = new Set(["index.html", ...addresses.map((address) => address.split("/").at(-1))]);
  let bytes = 0;
  for (const name of names) bytes += gzipSync(await builtFile(name)).length;
  console.log(`Gzipped, before the first moving frame: ${(bytes / 1e6).toFixed(2)} MB`);
}

/** Ten frames are started by scrolling past them. Then the browser's CPU time is taken with one in view, and with none. */
async function printCostOfEmbeds(open, site) {
  const frame = '<iframe src="./?embed" width="640" height="400"></iframe><p style="height: 1500px"></p>';
  site.changed.set("blog.html", `<!doctype html><link rel="icon" href="icon.svg">${frame.repeat(10)}`);
  const { page } = await open("blog.html");
  const browser = await site.browser.newBrowserCDPSession();
  const used = async () => (await browser.send("SystemInfo.getProcessInfo")).processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  const print = async (what) => {
    await sleep(3000);
    const before = await used();
    await sleep(10_000);
    console.log(`${what}: ${(((await used()) - before) / 10).toFixed(3)} cores`);
  };
  for (const [index, each] of (await page.locator("iframe").all()).entries()) {
    await each.scrollIntoViewIfNeeded();
    await new Tab(each.contentFrame()).shows(/Generation [1-9]/);
    if (index === 0) await print("One embed");
  }
  await print("Ten embeds, one in view");
  await page.evaluate(() => scrollBy(0, 1000));
  await print("Ten embeds, none in view");
}

async function printRate(name, open) {
  const tab = await open();
  await tab.shows(/Generation [1-9]/);
  const seconds = (await tab.page.evaluate(() => performance.now())) / 1000;
  await tab.click(LAB_TAB);
  await tab.click(BENCHMARK_BUTTON);
  const result = /1024x1024, CPU[^:]*: ([\d,]+) generations a second/;
  await tab.shows(result);
  const rate = Number(result.exec(await tab.status())[1].replaceAll(",", ""));
  console.log(`| ${name} | ${seconds.toFixed(1)} | ${rate} |`);
}

await inChromium(printSize);
await inChromium(printCostOfEmbeds);
console.log("\n| Browser | To a moving soup, s | Generations/s |\n|---|---|---|");
for (let round = 0; round < ROUNDS; round++) {
  await inChromium((open) => printRate("Chromium", open));
  for (const name of otherBrowsers) await inAnother(name, (open) => printRate(name, open));
  console.log(`| Native | | ${nativeRate()} |`);
}
