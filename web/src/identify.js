// Identify, in a worker. The other half of this is src/window/editor/identify_in_worker.rs.

/**
 * @typedef {{ program: WebAssembly.Module, rle: string, isSelection: boolean, language: string }} Request
 * @typedef {{ answer: string } | { refusal: string }} Reply
 */

const MOMENT_MS = 100;

/** @type {WebAssembly.Module | undefined} */
let program;

/** @param {WebAssembly.Module} compiled The worker runs a second copy of it. */
export function setProgram(compiled) {
  program = compiled;
}

export class Question {
  #worker = new Worker(new URL("identify-worker.js", import.meta.url), { type: "module" });
  /** @type {Promise<Reply>} */
  #reply = new Promise((resolve) => {
    this.#worker.onmessage = ({ data }) => resolve(data);
    this.#worker.onerror = ({ message }) => resolve({ refusal: message ?? "identify-worker.js could not be loaded" });
  });

  /**
   * @param {string} rle
   * @param {boolean} isSelection
   * @param {string} language
   */
  constructor(rle, isSelection, language) {
    this.#worker.postMessage({ program, rle, isSelection, language });
  }

  /** Resolves to the answer, or to nothing if that has not come after a moment. */
  async wait() {
    /** @type {Promise<undefined>} */
    const moment = new Promise((resolve) => setTimeout(resolve, MOMENT_MS));
    const reply = await Promise.race([this.#reply, moment]);
    return reply && "refusal" in reply ? Promise.reject(reply.refusal) : reply?.answer;
  }

  close() {
    this.#worker.terminate();
  }
}
