// Serves the built page from a folder, and drives it in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";

import { chromium } from "playwright-core";

const FOLDER = "/some/folder/";
// As a plain host might, it does not know .wasm.
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".png": "image/png" };
const QUIET = "--disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 180_000);

export const FLAGS = {
  webgpu:
    "--enable-unsafe-webgpu --use-webgpu-adapter=swiftshader --enable-features=Vulkan --use-vulkan=swiftshader --use-angle=swiftshader",
  webgl: "--disable-gpu",
  neither: "--disable-gpu --disable-webgl --disable-webgl2",
};
// A software driver draws a small window much sooner.
export const DESKTOP = { viewport: { width: 600, height: 380 } };
export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

export const linkTo = (rle, fields = "") => `#world=${gzipSync(rle).toString("base64url")}${fields}`;

/** An RLE's cells, without its comments and its header. */
export const cellsOf = (rle) => rle.replace(/^[#x].*$/gm, "").replace(/\s/g, "");

export async function until(what, check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const found = await check();
    if (found) return found;
    assert.ok(Date.now() < deadline, `still waiting for ${await what()}`);
    await sleep(30);
  }
}

/** A static host. What is put into its `changed` takes the place of the file of that name. */
export async function serve() {
  const changed = new Map();
  const server = createServer(async ({ url }, response) => {
    const path = new URL(url, "http://localhost").pathname;
    const name = path.startsWith(FOLDER) ? path.slice(FOLDER.length) || "index.html" : "missing";
    const body = changed.get(name) ?? (await builtFile(name).catch(() => undefined));
    response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { server, changed, address: `http://127.0.0.1:${server.address().port}${FOLDER}` };
}

export const builtFile = (name) => readFile(new URL(`../dist/${name}`, import.meta.url));

export class Site {
  static async start(flags) {
    const site = Object.assign(new Site(), await serve());
    const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
    site.browser = await chromium.launch({ executablePath, args: `${flags} ${QUIET}`.split(" ") });
    return site;
  }

  async stop() {
    await this.browser.close();
    this.server.close();
  }

  /** Runs `work` as a new visitor, and fails if a page has an error or asks for anything but its own files. */
  async visit(device, work) {
    const context = await this.browser.newContext({ ...device, permissions: ["clipboard-read", "clipboard-write"] });
    context.setDefaultTimeout(PATIENCE_MS);
    const faults = [];
    context.on("weberror", (error) => faults.push(error.error()));
    context.on("request", (request) => {
      if (!request.url().replace("blob:", "").startsWith(new URL(this.address).origin)) faults.push(request.url());
    });
    context.on("response", (response) => response.ok() || faults.push(response.url()));
    const open = async (rest = "") => {
      const page = await context.newPage();
      // Playwright catches file dialogs only some time after the first listener is added.
      page.on("filechooser", () => {});
      await page.goto(rest.startsWith("http") ? rest : this.address + rest);
      return new Tab(page);
    };
    try {
      await work(open, context);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  }
}

/** The page, read as a screen reader would. */
export class Tab {
  constructor(page) {
    this.page = page;
  }

  status() {
    return this.page.locator("#status").textContent();
  }

  /** Waits until the status has each of these: a whole line, or a match. */
  async shows(...wanted) {
    const has = (status, words) => (words.test ? words.test(status) : status.split("\n").includes(words));
    await until(
      async () => `${wanted.join(", ")} in:\n${await this.status()}`,
      async () => {
        const whyItStopped = await this.page.locator("#detail").textContent();
        assert.ok(!whyItStopped, `the page has stopped: ${whyItStopped}`);
        const status = await this.status();
        return wanted.every((words) => has(status, words));
      },
    );
  }

  /** Waits until the window has drawn what follows from the input so far. */
  async frames() {
    await this.page.evaluate(async () => {
      for (let frame = 0; frame < 6; frame++) await new Promise(requestAnimationFrame);
    });
    await sleep(150);
  }

  async press(key) {
    await this.page.keyboard.press(key);
    await this.frames();
  }

  /** Replaces the text of the dialog's field, and confirms. */
  async answer(text) {
    await this.press("Control+a");
    await this.page.keyboard.type(text);
    await this.frames();
    await this.press("Enter");
  }

  async goTo(generation) {
    await this.press("g");
    await this.answer(generation);
  }

  /** The world, by way of the clipboard. */
  async copy() {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.press("Control+c");
    return until(
      () => "the clipboard",
      () => this.page.evaluate(() => navigator.clipboard.readText()),
    );
  }

  async download(name) {
    const download = this.page.waitForEvent("download");
    await this.press("Control+Shift+s");
    await this.answer(name);
    assert.equal((await download).suggestedFilename(), name);
    return readFile(await (await download).path());
  }

  /** `files` has each one's contents under its name. */
  async choose(files) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.press("Control+o");
    const named = Object.entries(files).map(([name, bytes]) => ({ name, mimeType: "", buffer: Buffer.from(bytes) }));
    await (await chooser).setFiles(named);
  }

  async share() {
    await this.page.evaluate(() => history.replaceState(null, "", location.pathname + location.search));
    await this.press("Control+k");
    return until(
      () => "a link",
      () => this.page.evaluate(() => location.hash && location.href),
    );
  }

  /** Whether the browser would let the user leave with no warning. */
  mayLeave() {
    return this.page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true })));
  }

  async reloadOnceSafe() {
    await this.isSafe();
    await this.page.reload();
  }

  async click([x, y]) {
    await this.page.mouse.click(x, y);
    await this.frames();
  }

  /** Waits until leaving would lose nothing, as the page's own warning would make a person do. */
  async isSafe() {
    await until(
      () => "the recovery file",
      () => this.mayLeave(),
    );
  }

  /** The share of a square of the screen that is bright. */
  async brightShare(clip) {
    const picture = (await this.page.screenshot()).toString("base64");
    const measure = async ([picture, { x, y, width, height }]) => {
      const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(picture)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(x, y, width, height);
      return data.filter((value, index) => index % 4 === 2 && value > 160).length / (data.length / 4);
    };
    return this.page.evaluate(measure, [picture, clip]);
  }
}
