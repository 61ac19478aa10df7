// The worker, and the queue for it. The newest request goes first, and a long job gives way to it.
import { waitingFor } from "./activity.js";
import { download, fetchAhead } from "./offline.js";
import site from "./site.js";
import { Refusal } from "./work.js";

const GRACE = 5000; // Milliseconds that an abandoned job gets to stop, which is cheaper than a new worker.

const waiting = [];
let python = null;
let running = null;

function startPython() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const installed = new Set();
  let settle, end;
  const ended = new Promise((resolve) => {
    worker.onerror = () => resolve({ broken: "its files did not arrive" });
    worker.onmessage = ({ data }) => ("broken" in data ? resolve : settle)(data);
    end = () => resolve({ broken: "it was stopped" });
  });
  ended.then(() => {
    python = null;
    worker.terminate();
  });

  async function ask(message) {
    worker.postMessage(message);
    const reply = await Promise.race([ended, new Promise((resolve) => (settle = resolve))]);
    if ("broken" in reply) throw new Refusal(`The solver failed: ${reply.broken}.`);
    return reply;
  }

  async function install(names) {
    const missing = names.filter((name) => !installed.has(name));
    if (!missing.length) return;
    const loading = Promise.all(missing.map(download)).then((packs) => ask({ packs }));
    await waitingFor(loading, { cause: "Loading the solver…", canStop: false });
    for (const name of missing) installed.add(name);
  }

  return { ask, install, installed, end };
}

/** Nothing, if the job was called off. */
async function attempt(job) {
  const [kind] = job.request.path.split("/");
  fetchAhead(site.likely[kind] ?? []);
  for (let packs = [...site.core, ...(kind in site.packs ? [kind] : [])]; ; ) {
    const { ask, install, installed } = (python ??= startPython());
    await install(packs);
    if (job.isGivingWay) return null;
    job.ticket = URL.createObjectURL(new Blob([" "]));
    const reply = await ask({ packs: [], request: { ...job.request, ticket: job.ticket } }).finally(() => URL.revokeObjectURL(job.ticket));
    if (!reply.needs) return reply.code ? reply : null;
    if (!(reply.needs in site.packs) || installed.has(reply.needs)) throw new Refusal(`This needs ${reply.needs}, which a browser lacks.`);
    packs = [reply.needs];
  }
}

async function carryOn() {
  while (!running && waiting.length) {
    const job = (running = Object.assign(waiting.pop(), { isGivingWay: false, ticket: null }));
    await attempt(job).then((reply) => (reply ? job.resolve(reply) : job.signal.aborted || waiting.unshift(job)), job.reject);
    running = null;
  }
}

function interrupt(job) {
  job.isGivingWay = true;
  if (job.ticket) URL.revokeObjectURL(job.ticket);
}

function abandon(job) {
  job.reject(job.signal.reason);
  if (waiting.includes(job)) waiting.splice(waiting.indexOf(job), 1);
  if (running !== job) return;
  interrupt(job);
  setTimeout(() => running === job && job.ticket && python?.end(), GRACE);
}

/** Gives the worker's reply: `code`, `content`, `type`, and the `database` if one was sent. */
export function solve(request, signal) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const job = { request, signal, resolve, reject };
    signal.addEventListener("abort", () => abandon(job));
    waiting.push(job);
    if (running) interrupt(running);
    carryOn();
  });
}
