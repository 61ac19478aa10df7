// Calls the server. It stops the work of any request that is aborted.
import { toast } from "./dom.js";
import { sentence } from "./text.js";

export class Refusal extends Error {
  name = "Refusal";
}

let everything = new AbortController();

export function abandonAll() {
  everything.abort();
  everything = new AbortController();
}

/** Gives a signal for a new request, and aborts the request that had the last one. */
export function latestOnly() {
  let controller;
  return () => {
    controller?.abort();
    return (controller = new AbortController()).signal;
  };
}

export async function request(path, { signal, ...settings } = {}) {
  const either = AbortSignal.any([everything.signal, signal ?? everything.signal]);
  const response = await fetch(`/api/v1/${path}`, { ...settings, signal: either }).catch((error) => {
    throw either.aborted ? error : new Refusal("The server does not answer. Is solve serve still running?");
  });
  if (response.ok) return response;
  const { reason } = await response.json().catch(() => ({ reason: response.statusText || "it failed" }));
  throw new Refusal(sentence(reason));
}

export const get = async (path) => (await request(path)).json();

export const post = (path, body, signal) =>
  request(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal,
  });

export const caller = (kind) => async (verb, body, signal) =>
  (await post(`${kind}/${verb}`, body, signal)).json();

/** Tells the user how the server read their text, where that was not plain. */
export function showNotes({ notes }) {
  if (notes?.length) toast(notes.map(sentence).join(" "));
}

/** A puzzle in all its forms, or a refusal with the cause. */
export async function inspect(kind, puzzle) {
  const found = await caller(kind)("inspect", { puzzle });
  showNotes(found);
  if (found.valid) return found;
  throw new Refusal(sentence(found.line ? `line ${found.line}: ${found.reason}` : found.reason));
}
