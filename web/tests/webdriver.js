// Drives Firefox and WebKit, by WebDriver. Playwright can drive only its own builds of those.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

import { Tab, until } from "./harness.js";

const KEYS = { Control: "\uE009", Enter: "\uE007", Escape: "\uE00C", Space: " " };
/** Firefox would otherwise ask Mozilla's servers for settings, updates and the like. */
const QUIET = { "network.dns.disabled": true, "network.captive-portal-service.enabled": false, "services.settings.server": "data:," };

function firefox(preferences) {
  const binary = execFileSync("which", ["firefox-esr"], { encoding: "utf8" }).trim();
  return { driver: "geckodriver", wanted: { "moz:firefoxOptions": { binary, prefs: { ...QUIET, ...preferences } } } };
}

export const BROWSERS = {
  Firefox: () => firefox({ "webgl.force-enabled": true, "dom.webgpu.enabled": false }),
  "Firefox with WebGPU": () => firefox({ "dom.webgpu.enabled": true, "gfx.webgpu.ignore-blocklist": true }),
  WebKit: () => ({ driver: "WebKitWebDriver", wanted: {} }),
};

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A browser with one tab. It offers as much of Playwright's page as {@link Tab} needs. */
export class Browser {
  static async start(name) {
    const { driver, wanted } = BROWSERS[name]();
    const [browser, port] = [new Browser(), await freePort()];
    browser.driver = spawn(driver, [`--port=${port}`], { stdio: "ignore" });
    browser.address = `http://127.0.0.1:${port}`;
    await until(() => driver, () => fetch(`${browser.address}/status`).catch(() => false));
    try {
      const { sessionId } = await browser.send("/session", { capabilities: { alwaysMatch: wanted } });
      browser.address += `/session/${sessionId}`;
      await browser.send("/timeouts", { script: 180_000 });
    } catch (why) {
      browser.driver.kill();
      throw why;
    }
    return browser;
  }

  async stop() {
    await this.send("", undefined, "DELETE").finally(() => this.driver.kill());
  }

  async send(path, body, method = body ? "POST" : "GET") {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(this.address + path, { method, headers, body: JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, `${path}: ${JSON.stringify(value)}`);
    return value;
  }

  async open(address, { width, height }) {
    await this.send("/url", { url: "about:blank" });
    const [outer, inner] = [await this.send("/window/rect"), await this.evaluate(() => [innerWidth, innerHeight])];
    await this.send("/window/rect", { width: width + outer.width - inner[0], height: height + outer.height - inner[1] });
    await this.send("/url", { url: address });
    return new Tab(this);
  }

  evaluate(work, argument = null) {
    return this.send("/execute/sync", { script: `return (${work})(arguments[0])`, args: [argument] });
  }

  locator(selector) {
    return { textContent: () => this.evaluate((selector) => document.querySelector(selector).textContent, selector) };
  }

  reload() {
    return this.send("/refresh", {});
  }

  async screenshot() {
    return Buffer.from(await this.send("/screenshot"), "base64");
  }

  keyboard = {
    press: async (chord) => {
      const keys = chord.split("+").map((name) => KEYS[name] ?? name);
      const each = (type, keys) => keys.map((value) => ({ type, value }));
      const actions = [...each("keyDown", keys), ...each("keyUp", keys.toReversed())];
      await this.send("/actions", { actions: [{ type: "key", id: "keys", actions }] });
    },
    type: async (text) => {
      for (const letter of text) await this.keyboard.press(letter);
    },
  };

  mouse = {
    click: async (x, y) => {
      for (const action of [{ type: "pointerMove", x, y }, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }]) {
        await this.send("/actions", { actions: [{ type: "pointer", id: "mouse", actions: [action] }] });
        await sleep(50);
      }
    },
  };
}
