// Measures the built page without WebGPU: `node web/bench.js target/release/cellforge`.
// The native program is timed beside it, on one thread with 128-bit vectors.

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { FLAGS, Site } from "./tests/harness.js";

const ROUNDS = 3;
const DESKTOP = { viewport: { width: 1280, height: 800 } };
const [program] = process.argv.slice(2);

function nativeRate() {
  const env = { ...process.env, CELLFORGE_SIMD: "sse2", RAYON_NUM_THREADS: "1" };
  const report = execFileSync(program, ["bench", "--engine", "cpu", "--json"], { env, encoding: "utf8" });
  return Math.round(JSON.parse(report).generations_per_second);
}

async function measure(open) {
  const tab = await open();
  await tab.shows(/Generation [1-9]/);
  const seconds = (await tab.page.evaluate(() => performance.now())) / 1000;
  // The Lab tab, and its Benchmark button.
  await tab.page.mouse.click(195, 63);
  await tab.frames();
  await tab.page.mouse.click(55, 614);
  const result = /1024x1024, CPU[^:]*: ([\d,]+) generations a second/;
  await tab.shows(result);
  const rate = Number(result.exec(await tab.status())[1].replaceAll(",", ""));
  const native = nativeRate();
  console.log(`| ${seconds.toFixed(1)} | ${rate} | ${native} | ${(rate / native).toFixed(2)} |`);
}

const dist = new URL("dist/", import.meta.url);
const sizes = readdirSync(dist).map((name) => gzipSync(readFileSync(new URL(name, dist))).length);
console.log(`Gzipped: ${(sizes.reduce((sum, size) => sum + size) / 1e6).toFixed(2)} MB\n`);
console.log("| To a moving soup, s | Page, generations/s | Native, generations/s | Ratio |\n|---|---|---|---|");
for (let round = 0; round < ROUNDS; round++) {
  // A new browser has nothing compiled or cached.
  const site = await Site.start(FLAGS.webgl);
  await site.visit(DESKTOP, measure).finally(() => site.stop());
}
