// The built page, with WebGPU and without.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before, describe, it } from "node:test";

import { BOARD, ON_PHONE, R_PENTOMINO, at, boardWithPentomino, draw, middleCell } from "./board.js";
import { DESKTOP, FLAGS, PHONE, Site, cellsOf, linkTo, until } from "./harness.js";

for (const [way, engine] of [
  ["webgpu", "GPU engine · WebGPU"],
  ["webgl", "CPU engine · WebGL2"],
]) {
  describe(`with ${way}`, () => {
    let site;
    before(async () => (site = await Site.start(FLAGS[way])));
    after(() => site.stop());
    const test = (name, work, device = DESKTOP) => it(name, () => site.visit(device, work));

    test("opens on a moving soup, and says how it runs", async (open) => {
      const tab = await open();
      await tab.shows(/Random soup/, /Generation [1-9]\d/, engine);
      assert.ok(await tab.page.locator("#notice").isHidden());
    });

    if (way === "webgpu") {
      test("steps with subgroups, by a kernel that passes its check", async (open, context) => {
        await context.addInitScript(() => {
          if (!globalThis.GPUDevice) return;
          const { createShaderModule } = globalThis.GPUDevice.prototype;
          globalThis.complaints = [];
          globalThis.GPUDevice.prototype.createShaderModule = function (descriptor) {
            const module = createShaderModule.call(this, descriptor);
            if (descriptor.code.includes("subgroupShuffle")) {
              module.getCompilationInfo().then(({ messages }) => globalThis.complaints.push(messages.length));
            }
            return module;
          };
        });
        const warnings = [];
        context.on("console", (message) => /kernel/.test(message.text()) && message.type() === "warning" && warnings.push(message.text()));
        const tab = await open();
        const compiled = () => tab.page.evaluate(() => globalThis.complaints.length > 0 && globalThis.complaints);
        assert.equal((await until(() => "a kernel with subgroups", compiled))[0], 0);
        await tab.shows(/Generation [1-9]\d/, engine);
        assert.deepEqual(warnings, []);
      });
    }

    test("draws the R-pentomino, runs it and shares it", async (open) => {
      const tab = await boardWithPentomino(open);
      assert.equal(cellsOf(await tab.copy()), R_PENTOMINO);
      assert.ok((await tab.brightShare(middleCell)) > 0.9);
      await tab.press("Space");
      await tab.shows(/Generation [1-9]/, engine);
      await tab.goTo("1103");
      await tab.shows("Generation 1,103", "Population 116", engine);
      const ash = await tab.copy();

      const other = await open(await tab.share());
      await other.shows("Generation 1,103", "Population 116");
      assert.equal(await other.copy(), ash);
    });

    test("downloads a pattern, a picture and a film, and opens the pattern", async (open) => {
      const tab = await boardWithPentomino(open);
      const file = await tab.download("mine.rle");
      assert.equal(cellsOf(String(file)), R_PENTOMINO);
      assert.equal((await tab.download("mine.png")).toString("latin1", 1, 4), "PNG");
      assert.equal((await tab.download("mine.gif")).toString("latin1", 0, 6), "GIF89a");

      const other = await open();
      await other.shows(/Random soup/);
      await other.choose({ "mine.rle": file });
      await other.shows("Board", "Population 5");
      assert.equal(cellsOf(await other.copy()), R_PENTOMINO);
    });

    test("keeps a drawing through a reload and a closed tab", async (open) => {
      const tab = await boardWithPentomino(open);
      await tab.isSafe();
      await tab.page.reload();
      await tab.shows("Population 5", "Paused");
      const second = await open();
      await second.shows(/Random soup/, /Generation [1-9]\d/);
      await second.page.close();
      await tab.page.close();

      const third = await open();
      await third.shows("Population 5", "Paused");
      assert.equal(cellsOf(await third.copy()), R_PENTOMINO);
    });

    test("survives a lost device and a new size", async (open, context) => {
      await context.addInitScript(() => {
        const request = globalThis.GPUAdapter?.prototype.requestDevice;
        if (!request) return;
        GPUAdapter.prototype.requestDevice = async function (...options) {
          return (globalThis.device = await request.apply(this, options));
        };
      });
      const tab = await boardWithPentomino(open);
      await tab.page.evaluate(() => {
        if (globalThis.device) return globalThis.device.destroy();
        document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
      });
      await tab.shows(/graphics device/i, "Population 5");
      await until(() => "the cells", async () => (await tab.brightShare(middleCell)) > 0.9);
      await tab.page.setViewportSize({ width: 700, height: 500 });
      await tab.goTo("1103");
      await tab.shows("Generation 1,103", "Population 116");
      assert.equal(await tab.page.locator("canvas").getAttribute("width"), "700");
    });

    const touch = async (open, context) => {
      const tab = await open(BOARD);
      await tab.shows("Board", "Population 0");
      await tab.frames();
      assert.equal(await tab.page.locator("canvas").getAttribute("width"), "780");
      const screen = await context.newCDPSession(tab.page);
      const gesture = async (...moments) => {
        for (const [index, fingers] of [...moments, []].entries()) {
          const type = index === 0 ? "touchStart" : fingers.length ? "touchMove" : "touchEnd";
          const touchPoints = fingers.map((cell, id) => ({ id, ...at(ON_PHONE, ...cell) }));
          await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
          await tab.frames();
        }
      };
      await gesture([[-1, 0]], [[0, 0]], [[1, 0]]);
      await tab.shows("Population 3");
      // This halves the cells and moves the view down, so that the next tap is at (0, -4).
      await gesture([[-2, 0], [2, 0]], [[-1, 2], [1, 2]]);
      await gesture([[0, 0]]);
      await tab.shows("Population 4");
      assert.equal(cellsOf(await tab.copy()), "bo4$3o!");
    };
    test("draws with one finger, and pans and zooms with two", touch, PHONE);
  });
}

describe("whichever way it draws", () => {
  let site;
  before(async () => (site = await Site.start(FLAGS.webgl)));
  after(() => site.stop());
  const test = (name, work, device = DESKTOP) => it(name, () => site.visit(device, work));

  test("has HashLife and Identify", async (open) => {
    const tab = await open(linkTo(`x = 3, y = 3\n${R_PENTOMINO}`));
    await tab.shows("Population 5");
    await tab.goTo("1e15");
    await tab.shows("Generation 1,000,000,000,000,000", "Population 116", /^HashLife/m);
    await tab.page.goto(site.address + linkTo("#N Ship\nx = 3, y = 3\nbo$2bo$3o!"));
    await tab.shows("Ship");
    await tab.press("i");
    await tab.shows(/spaceship/);
    // This takes many turns.
    await tab.page.goto(site.address + linkTo("#N Acorn\nx = 7, y = 3\nbo$3bo$2o2b3o!"));
    await tab.shows("Acorn");
    await tab.press("i");
    await tab.shows(/5,206/);
  });

  test("opens a lesson's step in Spanish, and shares it in no language", async (open) => {
    const link = "#lesson=the-game-of-life&step=oscillators";
    const tab = await open(`?lang=es${link}`);
    await tab.shows(/Osciladores/, "Generación 0");
    assert.equal(await tab.share(), site.address + link);
    await tab.page.reload();
    await tab.shows(/Osciladores/, "Generación 0");
  });

  test("pastes RLE, and opens a dropped pattern with its rule table", async (open) => {
    const tab = await open(BOARD);
    await tab.shows("Board");
    await tab.page.evaluate((rle) => navigator.clipboard.writeText(rle), R_PENTOMINO);
    await tab.press("Control+v");
    await draw(tab, [[0, 0]]);
    await tab.shows("Population 5");
    await tab.press("Control+z");

    const [pattern, table] = String(await readFile(new URL("../../tests/fixtures/with-table.rle", import.meta.url))).split(/^(?=@RULE)/m);
    const files = { "pattern.rle": `#N Dropped\n${pattern.replace(/^#N.*\n/m, "")}`, [`${/@RULE (\S+)/.exec(table)[1]}.rule`]: table };
    await tab.page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
      document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, files);
    await tab.shows("Dropped");
    assert.equal(cellsOf((await tab.copy()).split("@RULE")[0]), cellsOf(pattern));
  });

  test("takes a link as untrusted", async (open) => {
    const name = "<img src=x onerror=alert(1)>";
    const tab = await open(linkTo(`#N ${name}\nx = 0, y = 0, rule = B3/S23:T64,64\n!`, "&view=-4,-4,9,9"));
    await tab.shows(name);
    assert.equal(await tab.page.locator("img").count(), 1);
    await tab.page.goto(`${site.address}#world=H4sIAAAA`);
    await tab.shows(name, /cut short/);
    await tab.page.goto(`${site.address}#soup=0.5&size=65536x65536`);
    await tab.shows(name, /not enough memory.* \d+ MiB/);

    await draw(tab, [[0, 0]]);
    await tab.shows("Population 1");
    await tab.page.goto(site.address + BOARD);
    await tab.frames();
    await tab.press("Escape");
    await tab.shows(name, "Population 1");
  });

  test("answers keys during a long run, and wakes after the browser has frozen its hidden tab", async (open) => {
    const tab = await open("#soup=0.5&seed=1&size=4096x4096&generation=1000000000");
    await tab.shows(/seed 1$/m, /Generation [1-9]/);
    await tab.press("Escape");
    await tab.shows("Paused");
    const screen = await tab.page.context().newCDPSession(tab.page);
    for (const state of ["frozen", "active"]) await screen.send("Page.setWebLifecycleState", { state });
    await tab.goTo("0");
    await tab.shows("Generation 0");
  });

  const typing = async (open) => {
    const tab = await open(linkTo(`x = 3, y = 3\n${R_PENTOMINO}`));
    await tab.shows("Population 5");
    await tab.press("g");
    assert.equal(await tab.page.evaluate(() => document.activeElement.id), "typing");
    await tab.page.keyboard.insertText("11039");
    await tab.press("Backspace");
    await tab.press("Enter");
    await tab.shows("Generation 1,103", "Population 116");
  };
  test("takes text from an on-screen keyboard", typing, PHONE);
});

it("explains itself with neither WebGPU nor WebGL2", async () => {
  const site = await Site.start(FLAGS.neither);
  const work = async (open) => {
    await (await open()).page.getByText("needs WebGPU or WebGL2").waitFor();
    await (await open("?lang=es")).page.getByText("necesita WebGPU o WebGL2").waitFor();
  };
  await site.visit(DESKTOP, work).finally(() => site.stop());
});
