// Keeping the site for use offline, and moving on to a new version. offline-worker.js does the rest.

/** A browser that is slow to answer must not hold up the start. */
const PATIENCE_MS = 1000;

/**
 * Resolves to whether a new version has taken over, so that the page must load again. That is asked
 * only before the program starts, when there is no drawing to lose.
 * @returns {Promise<boolean>}
 */
export function takeNewVersion() {
  // In a sandboxed frame, even asking for the workers is an error.
  const workers = origin === "null" ? undefined : navigator.serviceWorker;
  if (!workers?.controller) return Promise.resolve(false);
  return new Promise((resolve) => {
    setTimeout(resolve, PATIENCE_MS, false);
    workers.oncontrollerchange = () => resolve(true);
    workers.onmessage = () => resolve(false);
    const ask = async () => {
      const waiting = (await workers.getRegistration())?.waiting;
      if (waiting) waiting.postMessage("take over");
      else resolve(false);
    };
    ask().catch(() => resolve(false));
  });
}

/** A page from a plain http server has no such workers, and works only online. */
export async function keepForOffline() {
  try {
    const registration = await navigator.serviceWorker?.register("offline-worker.js");
    if (navigator.onLine && registration?.active) await registration.update();
  } catch (why) {
    console.info("The site is not kept for use offline, or not renewed:", why);
  }
}
