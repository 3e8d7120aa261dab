// Serves one whole version of the site from the browser's cache. A new version is fetched beside it,
// and waits until no tab runs the old one.

/** Each file's SHA-256, which web/build fills in. So any new version changes this script. @type {Record<string, string>} */
const FILES = {/* DIGESTS */};

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Other folders of the same host may have their own copies of the site. */
const PREFIX = `cellforge ${scope} `;
const cacheName = digestOf(new TextEncoder().encode(JSON.stringify(FILES))).then((digest) => PREFIX + digest);

/** @param {BufferSource} bytes */
async function digestOf(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Fails while the host is half way to another version. The browser tries again at the next visit.
 * @param {Cache} cache
 * @param {string} name
 */
async function keep(cache, name) {
  const response = await fetch(name, { cache: "no-cache" });
  const bytes = await response.arrayBuffer();
  // Some hosts add to every page.
  const isRight = response.ok && (name === "index.html" || (await digestOf(bytes)) === FILES[name]);
  if (!isRight) throw new Error(`${name} is not of this version`);
  await cache.put(name, new Response(bytes, { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } }));
}

async function install() {
  const cache = await caches.open(await cacheName);
  await Promise.all(Object.keys(FILES).map((name) => keep(cache, name)));
}

async function dropOldVersions() {
  const current = await cacheName;
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== current);
  await Promise.all(old.map((name) => caches.delete(name)));
}

/**
 * A tab that is running may yet load a worker's script, which must be of its own version.
 * @param {ExtendableMessageEvent} request
 */
async function takeOverIfAlone({ source }) {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (tabs.filter(({ url }) => nameIn(url) === "index.html").length <= 1) await worker.skipWaiting();
  else source?.postMessage("not now");
}

/** @param {string} address */
function nameIn(address) {
  const [path = ""] = address.split(/[?#]/);
  return path.startsWith(scope) ? path.slice(scope.length) || "index.html" : "";
}

/** @param {Request} request */
async function answer(request) {
  return (await caches.match(nameIn(request.url), { cacheName: await cacheName })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldVersions()));
worker.addEventListener("message", (event) => event.waitUntil(takeOverIfAlone(event)));
worker.addEventListener("fetch", (event) => {
  if (Object.hasOwn(FILES, nameIn(event.request.url))) event.respondWith(answer(event.request));
});
