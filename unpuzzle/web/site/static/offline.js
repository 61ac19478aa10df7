// Fetches the packs of Python, keeps the site for use offline, and says in the footer how far that has come.
import { attempt, fill, h } from "./dom.js";
import site from "./site.js";
import { button } from "./widgets.js";
import { Refusal } from "./work.js";

const ROOT = new URL("..", import.meta.url);
const at = (path) => new URL(path, ROOT).href;
const state = h("p", { role: "status", "aria-label": "Offline use" });
const wanted = new Set();
let cache = null;

export async function download(name) {
  wanted.add(name);
  const response = await fetch(at(site.packs[name].url)).catch(() => null);
  if (response?.status === 404) throw new Refusal("This site has been renewed. Reload the page; your games are kept.");
  const content = response?.ok && (await response.arrayBuffer().catch(() => null));
  if (!content) throw new Refusal("This needs a part of the solver that is not on this device yet. Connect once, and try again.");
  showState();
  return content;
}

/** The service worker keeps what passes through it. Until it runs, the wish is noted. */
export function fetchAhead(names) {
  const fresh = names.filter((name) => !wanted.has(name));
  for (const name of fresh) wanted.add(name);
  if (fresh.length) keep(fresh).catch(() => fresh.forEach((name) => wanted.delete(name)));
}

async function absent(names) {
  const found = await Promise.all(names.map((name) => cache.match(at(site.packs[name].url))));
  return names.filter((_, index) => !found[index]);
}

async function keep(names) {
  if (!cache) return;
  await cache.addAll((await absent(names)).map((name) => at(site.packs[name].url)));
  await showState();
}

const keepAll = () =>
  keep(Object.keys(site.packs)).catch(() => {
    throw new Refusal("The download failed. Connect, and try again.");
  });

async function showState() {
  if (!cache) return;
  const megabytes = (await absent(Object.keys(site.packs))).reduce((sum, name) => sum + site.packs[name].bytes / 1e6, 0);
  if (!megabytes) return fill(state, "Everything works offline.");
  fill(state, "What you have used works offline. ", button(`Keep the rest too (${Math.ceil(megabytes)} MB)`, keepAll, { class: "plain" }));
}

/** A new build takes over at once if nothing has been touched, and otherwise at the next change of view. */
function followUpdates() {
  let [isTouched, hadWorker] = [false, Boolean(navigator.serviceWorker.controller)];
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (isTouched = true));
  navigator.serviceWorker.oncontrollerchange = () => {
    if (hadWorker && isTouched) addEventListener("hashchange", () => location.reload());
    else if (hadWorker) location.reload();
    hadWorker = true;
  };
}

export async function keepOffline() {
  try {
    await navigator.serviceWorker.register(at("sw.js"));
  } catch {
    return navigator.serviceWorker?.controller || fill(state, "Use offline needs HTTPS, and a window that is not private.");
  }
}

async function onceInstalled() {
  const { scope } = await navigator.serviceWorker.ready;
  cache = await caches.open(`unpuzzle ${scope}`);
  await showState();
  addEventListener("appinstalled", () => attempt(keepAll));
  await keep(matchMedia("(display-mode: standalone)").matches ? Object.keys(site.packs) : [...wanted]);
}

document.querySelector("main").after(h("footer", { class: "note" },
  state,
  h("p", {}, "It all runs on this device. CP-SAT and reading photos cannot: for those, install Unpuzzle and run solve serve. ",
    h("a", { href: at(site.licences) }, "Licences"))));

if (navigator.serviceWorker) {
  followUpdates();
  onceInstalled().catch(() => {}); // Offline, what is missing stays on offer in the footer.
}
