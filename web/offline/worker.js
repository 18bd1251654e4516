// Keeps one whole version of the site, and serves it without the network. The build defines SITE.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Other sites, and other copies of this one, may share the origin and its caches.
const PREFIX = `cinque ${worker.registration.scope} `;
const CACHE = PREFIX + SITE.version;

async function install() {
  const cache = await caches.open(CACHE);
  // A file under assets/ is named by its content, so the browser's own copy of it is never stale.
  const request = (/** @type {string} */ file) =>
    new Request(file, { cache: file.startsWith("assets/") ? "force-cache" : "reload" });
  // Some hosts redirect index.html to the folder, and a page cannot be served from a redirect.
  await cache.addAll(SITE.files.map((file) => request(file === "index.html" ? "./" : file)));
}

async function activate() {
  const stale = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function serve(request) {
  const address = request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  const kept = await caches.match(address, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true });
  return kept ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(serve(event.request));
});
// A new version waits until the old one's tabs are closed, unless the user asks for it.
worker.addEventListener("message", (event) => event.waitUntil(worker.skipWaiting()));
