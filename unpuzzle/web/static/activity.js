// The bar that shows that the page is waiting, why, and for how long. It can stop the wait.
import { Refusal, abandonAll } from "./work.js";

const PATIENCE = 2000; // Milliseconds for which a plain wait is not worth a word.

const bar = document.getElementById("activity");
const [cause, clock, stop] = bar.children;
const waits = new Set();
let ticking;

function show() {
  const [oldest] = waits;
  const waited = oldest ? performance.now() - oldest.since : 0;
  const text = [...waits].find((wait) => wait.cause)?.cause ?? (waited < PATIENCE ? "" : "Working…");
  bar.classList.toggle("idle", !text);
  if (cause.textContent !== text) cause.textContent = text;
  clock.textContent = waited < PATIENCE ? "" : `${Math.floor(waited / 1000)} s`;
  stop.hidden = ![...waits].some((wait) => wait.canStop);
  clearTimeout(ticking);
  if (oldest) ticking = setTimeout(show, 250);
}

/** Waits for `promise` in view. A `cause` is shown at once. */
export async function waitingFor(promise, { cause, canStop = true } = {}) {
  const wait = { since: performance.now(), cause, canStop };
  waits.add(wait);
  show();
  try {
    return await promise;
  } finally {
    waits.delete(wait);
    show();
  }
}

stop.onclick = () => abandonAll(new Refusal("Stopped."));
