// The service worker. The build puts SITE above this: the `entries`, whose text it holds, the hash
// of each other file, and which of those are `optional`.

const ROOT = registration.scope;
const CACHE = `unpuzzle ${ROOT}`;
const TYPES = { html: "text/html; charset=utf-8", webmanifest: "application/manifest+json" };

const nameOf = (url) => url.slice(ROOT.length).split(/[?#]/)[0] || "index.html";
const stemOf = (name) => name.replace(/-\w+\.zip$/, "");
const checked = (name) => new Request(ROOT + name, { integrity: SITE.files[name] });

/** All or nothing, so that a half-published build never replaces a whole one. What was kept of the last is kept again. */
async function install() {
  const cache = await caches.open(CACHE);
  const held = (await cache.keys()).map(({ url }) => nameOf(url));
  const isWanted = (name) => !SITE.optional.includes(name) || held.map(stemOf).includes(stemOf(name));
  await cache.addAll(Object.keys(SITE.files).filter((name) => isWanted(name) && !held.includes(name)).map(checked));
  await skipWaiting();
}

async function activate() {
  const cache = await caches.open(CACHE);
  for (const request of await cache.keys()) if (!(nameOf(request.url) in SITE.files)) await cache.delete(request);
  await clients.claim();
}

async function file(name) {
  const cache = await caches.open(CACHE);
  if (!(await cache.match(ROOT + name))) await cache.add(checked(name)).catch(() => {});
  return (await cache.match(ROOT + name)) ?? fetch(ROOT + name);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const name = event.request.url.startsWith(ROOT) && nameOf(event.request.url);
  if (Object.hasOwn(SITE.files, name)) event.respondWith(file(name));
  else if (Object.hasOwn(SITE.entries, name)) {
    event.respondWith(new Response(SITE.entries[name], { headers: { "Content-Type": TYPES[name.split(".")[1]] } }));
  }
});
