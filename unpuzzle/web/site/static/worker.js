// Python, on a thread of its own. It takes one request at a time: see solver.js.
import site from "./site.js";

const PLACE = "/python";
const at = (path) => new URL(`../${path}`, import.meta.url).href;

// Streaming needs a media type that not every host gives.
const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = async (pending, imports) => {
  try {
    const response = await pending;
    if (response.headers.get("Content-Type") === "application/wasm") return await instantiateStreaming(response, imports);
    return await WebAssembly.instantiate(await response.arrayBuffer(), imports);
  } catch (error) {
    postMessage({ broken: error.message }); // Pyodide would only log it, and never start.
    throw error;
  }
};

async function start() {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["loader.js", "module.js"].map((name) => import(at(site.runtime + name))));
  return loadPyodide({
    createPyodideModule,
    indexURL: at(site.runtime),
    lockFileURL: at(`${site.runtime}lock.json`),
    stdLibURL: at(site.packs.stdlib.url),
    env: { PYTHONPATH: PLACE, UNPUZZLE_CACHE: `${PLACE}/cache`, UNPUZZLE_KINDS: site.ownKinds.map((file) => `${PLACE}/${file}`).join(":") },
  });
}

/** A busy thread hears no message, and shared memory needs special headers. But it can see that a blob's address was revoked. */
function isValid(ticket) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", ticket, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

function answer(python, { method, path, content, ticket, database }) {
  const dispatch = python.pyimport("unpuzzle.web.site.dispatch");
  const file = String(dispatch.DATABASE);
  if (database) python.FS.writeFile(file, database);
  const bytes = python.toPy(new Uint8Array(content));
  const reply = dispatch.answer(method, path, bytes, () => isValid(ticket));
  const copy = reply.toJs({ dict_converter: Object.fromEntries });
  for (const proxy of [bytes, reply]) proxy.destroy();
  return database ? { ...copy, database: python.FS.readFile(file) } : copy;
}

const starting = start();
onmessage = async ({ data: { packs, request } }) => {
  try {
    const python = await starting;
    for (const pack of packs) python.unpackArchive(pack, "zip", { extractDir: PLACE });
    if (packs.length) python.pyimport("importlib").invalidate_caches();
    postMessage(request ? answer(python, request) : {});
  } catch (error) {
    postMessage({ broken: error.message.trim().split("\n").at(-1) });
  }
};
