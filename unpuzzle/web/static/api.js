// The JSON API. Aborting a request stops its work.
import { waitingFor } from "./activity.js";
import { send } from "./backend.js";
import { toast } from "./dom.js";
import { sentence } from "./text.js";
import { BadInput, Refusal, whileWanted } from "./work.js";

/** The answer as JSON, or with `isFile` as a Blob. */
export async function request(path, { signal, isFile, ...settings } = {}) {
  const wanted = whileWanted(signal);
  const { code, content } = await waitingFor(send(path, { ...settings, signal: wanted }));
  const isRefused = code >= 400;
  const answer = isFile && !isRefused ? content : await new Response(content).json().catch(() => null);
  wanted.throwIfAborted();
  if (!isRefused) return answer;
  const isFinal = code === 400 || answer?.status === "unsolvable";
  throw new (isFinal ? BadInput : Refusal)(sentence(answer?.reason ?? "it failed, and no reason was given"));
}

export const post = (path, body, settings) =>
  request(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body), ...settings });

export const upload = (path, body, signal) => request(path, { method: "POST", body, signal });

export const caller = (kind) => (verb, body, signal) => post(`${kind}/${verb}`, body, { signal });

const kinds = {};

/** What a kind of puzzle offers here. */
export const aboutKind = async (name) => (kinds[name] ??= await request(`kinds/${name}`));

const faultIn = ({ line, reason }) => sentence(line ? `line ${line}: ${reason}` : reason);

/** A puzzle in all its forms, or a refusal with the cause. With `orDraft`, one that can be mended passes. */
export async function inspect(kind, puzzle, { options, orDraft, signal } = {}) {
  const found = await caller(kind)("inspect", { puzzle, options }, signal);
  if (found.notes?.length) toast(found.notes.map(sentence).join(" "));
  if (found.valid || (orDraft && found.draft)) return found;
  throw new BadInput(faultIn(found));
}
