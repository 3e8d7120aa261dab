// What Firefox, Safari and a Mac do differently, imitated in Chromium.

import assert from "node:assert/strict";
import { it } from "node:test";

import { R_PENTOMINO, boardWithPentomino } from "./board.js";
import { DESKTOP, FLAGS, Site, cellsOf, linkTo, until } from "./harness.js";

/** `imitation` runs in each page before the program does. */
function test(name, way, imitation, work, device = DESKTOP) {
  it(name, async () => {
    const site = await Site.start(FLAGS[way]);
    const visit = async (open, context) => {
      // A new tab is blank at first, and so has neither WebGPU nor a clipboard.
      await context.addInitScript(`if (isSecureContext) (${imitation})();`);
      await work(open);
    };
    await site.visit(device, visit).finally(() => site.stop());
  });
}

function firefox() {
  const { getCurrentTexture } = GPUCanvasContext.prototype;
  GPUCanvasContext.prototype.getCurrentTexture = function () {
    return Object.assign(getCurrentTexture.call(this), { destroy: () => (globalThis.isBlank = true) });
  };
  const { onSubmittedWorkDone } = GPUQueue.prototype;
  GPUQueue.prototype.onSubmittedWorkDone = async function () {
    await onSubmittedWorkDone.call(this);
    await new Promise((resolve) => setTimeout(resolve, 100));
  };
}

test("keeps the canvas's texture, and the CPU beside a GPU that answers late", "webgpu", firefox, async (open) => {
  const tab = await open("#soup=0.3&seed=1&size=256x256&speed=100&play=1");
  await tab.shows(/Generation [5-9]\d\d|Generation \d,/);
  await tab.shows("CPU engine · WebGPU");
  assert.equal(await tab.page.evaluate(() => globalThis.isBlank), undefined);
});

function driverThatCompilesNoKernel() {
  const { createComputePipeline, popErrorScope } = GPUDevice.prototype;
  let hasFailed = false;
  globalThis.failures = 0;
  GPUDevice.prototype.createComputePipeline = function (descriptor) {
    hasFailed = true;
    return createComputePipeline.call(this, descriptor);
  };
  GPUDevice.prototype.popErrorScope = async function () {
    const fails = hasFailed;
    hasFailed = false;
    const error = await popErrorScope.call(this);
    globalThis.failures += fails;
    return fails ? new GPUInternalError("the driver gave up") : error;
  };
}

test("steps on the CPU after an internal error", "webgpu", driverThatCompilesNoKernel, async (open) => {
  const tab = await open(linkTo(`x = 3, y = 3\n${R_PENTOMINO}`));
  await until(() => "the error", () => tab.page.evaluate(() => globalThis.failures));
  await tab.goTo("1103");
  await tab.shows("Generation 1,103", "Population 116", "CPU engine · WebGPU");
});

/** A gesture lasts for its event, and for a frame that is asked for within that. */
function safari() {
  let isInFrameOfGesture = false;
  const isInGesture = () => isInFrameOfGesture || /^(key|pointer)(down|up)$/.test(window.event?.type);
  const request = requestAnimationFrame;
  globalThis.requestAnimationFrame = (draw) => {
    const inherits = isInGesture() && !isInFrameOfGesture;
    return request((time) => {
      isInFrameOfGesture = inherits;
      draw(time);
      isInFrameOfGesture = false;
    });
  };
  for (const name of ["write", "writeText"]) {
    const allowed = Clipboard.prototype[name];
    // The tests empty the clipboard in this way.
    Clipboard.prototype[name] = function (what) {
      return isInGesture() || what === "" ? allowed.call(this, what) : Promise.reject(new Error("no gesture"));
    };
  }
  document.execCommand = () => false;
  HTMLInputElement.prototype.click = () => {};
}

test("copies and opens within the user's gesture", "webgl", safari, async (open) => {
  const tab = await boardWithPentomino(open);
  assert.equal(cellsOf(await tab.copy()), R_PENTOMINO);
  const other = await open();
  await other.shows(/Generation \d/);
  await other.choose({ "block.rle": "#N Chosen\nx = 2, y = 2\n2o$2o!" });
  await other.shows("Chosen");
});

const MAC = { ...DESKTOP, userAgent: "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15" };
const onMac = async (open) => {
  const tab = await boardWithPentomino(open);
  await tab.press("Meta+z");
  await tab.shows("Population 4");
  await tab.press("g");
  await tab.press("Meta+a");
  await tab.page.keyboard.type("2,345");
  await tab.frames();
  // On a Mac this goes to the start of the line, and not of the last word.
  await tab.press("Meta+ArrowLeft");
  await tab.press("1");
  await tab.press("Enter");
  await tab.shows("Generation 12,345");
};
test("takes Cmd as a Mac does", "webgl", () => {}, onMac, MAC);
