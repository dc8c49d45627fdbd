// The service worker. The build puts VERSION and FILES above this line.
//
// It stores each version whole in a cache of its own, and serves the one marked "current". Only a page moves
// that mark (see phone.js), so a browser restarted in mid-battle comes back to the version that it left.

const HOME = `wavering ${registration.scope}`;
const TYPES = { js: "text/javascript", mjs: "text/javascript", wasm: "application/wasm" }; // some hosts get these wrong
const mark = async (name) => (await caches.match(name, { cacheName: HOME }))?.text();

async function hashOf(body) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
  return `sha256-${btoa(String.fromCharCode(...digest))}`;
}

// Hashes are checked here and not by fetch, which would hold back every byte, and so the progress, until the last.
async function obtain(path, hash, arrived) {
  const held = await caches.match(path);
  if (held && (await hashOf(await held.clone().arrayBuffer())) === hash) return held;
  const response = await fetch(path, { cache: "reload" });
  const counted = new TransformStream({ transform: (chunk, out) => (arrived(chunk.length), out.enqueue(chunk)) });
  const body = await new Response(response.body.pipeThrough(counted)).arrayBuffer();
  if ((await hashOf(body)) !== hash) throw new Error(`${path} did not arrive whole`);
  return new Response(body, { headers: { "Content-Type": TYPES[path.split(".").pop()] ?? response.headers.get("Content-Type") } });
}

async function install() {
  const name = `${HOME} ${VERSION}`;
  const [cache, marks] = [await caches.open(name), await caches.open(HOME)];
  const pages = await clients.matchAll({ includeUncontrolled: true });
  const progress = { loaded: 0, total: Object.values(FILES).reduce((sum, [, size]) => sum + size, 0) };
  const arrived = (bytes) => {
    progress.loaded += bytes;
    for (const page of pages) page.postMessage(progress);
  };
  await Promise.all(Object.entries(FILES).map(async ([path, [hash]]) => cache.put(path, await obtain(path, hash, arrived))));
  await marks.put("latest", new Response(name));
  const current = await mark("current");
  if (!current) await marks.put("current", new Response(name));
  for (const old of await caches.keys()) {
    if (old.startsWith(`${HOME} `) && old !== name && old !== current) await caches.delete(old);
  }
  await skipWaiting();
}

async function serve(request) {
  const wanted = request.url.split(/[?#]/)[0] === registration.scope ? "index.html" : request;
  return (await caches.match(wanted, { cacheName: await mark("current"), ignoreSearch: true })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => event.respondWith(serve(event.request)));
