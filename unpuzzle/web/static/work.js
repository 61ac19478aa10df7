// Work that takes time, and calling it off.

/** A failure whose message is fit to show. */
export class Refusal extends Error {
  name = "Refusal";
}

/** A refusal that trying again cannot mend. */
export class BadInput extends Refusal {}

let everything = new AbortController();

/** With a `reason`, the user is told. Without, the work just ends. */
export function abandonAll(reason) {
  everything.abort(reason);
  everything = new AbortController();
}

/** A signal that aborts when `own` does, or when everything is abandoned. */
export function whileWanted(own) {
  const joined = new AbortController();
  for (const signal of [everything.signal, own]) {
    if (signal?.aborted) joined.abort(signal.reason);
    signal?.addEventListener("abort", () => joined.abort(signal.reason), { signal: joined.signal });
  }
  return joined.signal;
}

/** Gives a signal for new work, and aborts the work that had the last one. */
export function latestOnly() {
  let controller;
  return () => {
    controller?.abort();
    return whileWanted((controller = new AbortController()).signal);
  };
}

export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
