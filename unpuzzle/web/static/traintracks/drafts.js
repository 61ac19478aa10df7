// The drafts on the shelf. One that was pasted or read has that puzzle as `first`, with any player's
// `progress`, and perhaps the key of its `photo`.
import { inspect } from "../api.js";
import { createShelf } from "../shelf.js";
import { startingAt } from "../timeline.js";
import { gistOf, startTrack } from "./game.js";
import { piecesOf } from "./pieces.js";

export const drafts = createShelf("traintracks/draft");

export const addDraft = (first, more) => drafts.add({ first, states: startingAt(first), ...more });

export const isAsItCame = ({ first, states }) => Boolean(first) && gistOf(first) === gistOf(states.now);

export const keepsItsSize = ({ first, states: { now } }) => first?.width === now.width && first.height === now.height;

export const marksOn = (entry) => piecesOf((keepsItsSize(entry) && entry.progress) || []);

export async function playDraft(entry) {
  await startTrack((await inspect("traintracks", entry.states.now)).puzzle, marksOn(entry));
}
