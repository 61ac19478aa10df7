// Takes the place of the pages' backend.js: requests go to Python in this browser, not to a server.
import { keepOffline } from "./offline.js";
import site from "./site.js";
import { solve } from "./solver.js";
import { inDatabase } from "./storage.js";
import { Refusal } from "./work.js";

const DATABASE = "history.db";

export const mayReadPhotos = false;

export const build = site.packs.unpuzzle.url;

const isSame = (a, b) => a.length === b.length && a.every((byte, index) => byte === b[index]);

const stored = (mode, action) =>
  inDatabase(mode, action).catch(() => {
    throw new Refusal("This browser's storage is full or switched off, so it cannot keep saved results.");
  });

/** The saved results are the same SQLite file as on a server, kept whole by the browser. */
async function withDatabase(request, signal) {
  const database = (await stored("readonly", (store) => store.get(DATABASE))) ?? new Uint8Array();
  const reply = await solve({ ...request, database }, signal);
  if (!isSame(reply.database, database)) await stored("readwrite", (store) => store.put(reply.database, DATABASE));
  return reply;
}

/** No other tab comes between reading it and writing it back. Only HTTPS has locks. */
const alone = (action) => navigator.locks?.request(DATABASE, action) ?? action();

export async function send(path, { method = "GET", body, signal }) {
  const known = path === "kinds" ? site.kinds : site.kinds.find(({ name }) => path === `kinds/${name}`);
  if (known) return { code: 200, content: new Blob([JSON.stringify(known)]) };
  const ready = Object.hasOwn(site.answers, path) && (await fetch(new URL(`../${site.answers[path]}`, import.meta.url)).catch(() => null));
  if (ready?.ok) return { code: 200, content: await ready.blob() };
  const request = { method, path, content: await new Response(body).arrayBuffer() };
  const isOnHistory = new RegExp(site.onHistory).test(path);
  const { code, content, type } = await (isOnHistory ? alone(() => withDatabase(request, signal)) : solve(request, signal));
  return { code, content: new Blob([content], { type }) };
}

// A hint that nobody asked for starts Python, and loads what the first real one will need.
const { name, example } = site.kinds.find(({ has_board }) => has_board);
send(`${name}/steps`, { method: "POST", body: JSON.stringify({ puzzle: example }), signal: new AbortController().signal })
  .catch(() => {}) // The next request tries again, and says what is wrong.
  .then(keepOffline);
