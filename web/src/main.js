// Loads the program and starts it.

import init, { look_in as lookIn, start, tell } from "./cellforge.js";
import { askedLanguage, isEmbedded, linkIn } from "./address.js";
import { listenToClipboard } from "./clipboard.js";
import { element, fail } from "./elements.js";
import { firstSight, isSeen, listenAsEmbedded } from "./embed.js";
import { listenForFiles, loadKeptFiles } from "./files.js";
import { isAtRisk } from "./host.js";
import { setProgram } from "./identify.js";
import { listenToKeyboard } from "./keyboard.js";
import { keepForOffline, takeNewVersion } from "./offline.js";
import { askForSubgroups, takeInternalErrorsAsRefusals } from "./webgpu.js";

/** For this long, the start has the network and the processor to itself. */
const START_MS = 3000;

/** Compiles the program as it arrives, and moves the progress bar. */
async function loadProgram() {
  const response = await fetch(new URL("cellforge_bg.wasm", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`${response.url}: ${response.status}`);
  const progress = element("progress", HTMLProgressElement);
  /** @type {Transformer<Uint8Array, Uint8Array>} */
  const counter = {
    transform(bytes, output) {
      progress.value += bytes.length;
      output.enqueue(bytes);
    },
  };
  // Not every host knows this type, and compiling insists on it.
  const headers = { "Content-Type": "application/wasm" };
  const counted = response.body.pipeThrough(new TransformStream(counter));
  return WebAssembly.compileStreaming(new Response(counted, { headers }));
}

/**
 * Running out of memory or of stack is no panic, so the program cannot report it.
 * @param {unknown} error
 */
function noticeCrash(error) {
  if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) fail("crash", error);
}

async function listenAsWholePage() {
  await loadKeptFiles();
  addEventListener("beforeunload", (event) => {
    if (isAtRisk()) event.preventDefault();
  });
  listenForFiles();
  listenToClipboard();
  listenToKeyboard();
}

async function main() {
  const language = askedLanguage();
  document.documentElement.lang = (language ?? navigator.language).startsWith("es") ? "es" : "en";
  if (typeof WebAssembly === "undefined") return fail("webassembly", "");
  if (isEmbedded()) await firstSight();
  if (await takeNewVersion()) return location.reload();
  try {
    const program = await loadProgram();
    await init({ module_or_path: program });
    setProgram(program);
  } catch (why) {
    return fail(why instanceof WebAssembly.CompileError ? "webassembly" : "download", why);
  }

  addEventListener("error", ({ error }) => noticeCrash(error));
  addEventListener("unhandledrejection", ({ reason }) => noticeCrash(reason));
  if (isEmbedded()) listenAsEmbedded();
  else await listenAsWholePage();
  addEventListener("hashchange", ({ newURL }) => tell("link", linkIn(newURL)));
  askForSubgroups();
  takeInternalErrorsAsRefusals();
  start(language);
  // Beside a link, a drawing from before is only offered.
  const link = linkIn(location.href);
  tell(link ? "link" : "restore", link);
  // A lost device sends the window no event.
  setInterval(() => (!isEmbedded() || isSeen()) && lookIn(), 500);
  if (!isEmbedded()) setTimeout(keepForOffline, START_MS);
}

void main();
