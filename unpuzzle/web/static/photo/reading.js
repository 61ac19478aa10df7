// A picture that was read. It belongs to a draft, which holds any corrections.
import { recallLarge, rememberLarge } from "../storage.js";
import { sentence, when } from "../text.js";
import { addDraft, drafts } from "../traintracks/drafts.js";
import { gistOf } from "../traintracks/game.js";
import { canvasOf } from "./canvas.js";
import { drawTrack } from "./overlay.js";

export const readingOf = async (entry) => entry?.photo && recallLarge(entry.photo);

export const lastPhotographed = () => drafts.entries().find((entry) => entry.photo);

/** The camera reads one page many times, so a draft that is just this puzzle takes the new picture. */
export async function keepReading(reading) {
  const { puzzle, progress } = reading;
  const same = drafts.entries().find(({ photo, states }) => photo && gistOf(states.now) === gistOf(puzzle));
  const photo = same?.photo ?? `traintracks/photo/${Date.now()}`;
  await rememberLarge(photo, reading);
  if (same) drafts.open({ ...same, first: puzzle, progress });
  else addDraft({ ...puzzle, id: `Photo, ${when(Date.now())}` }, { photo, progress });
}

export const remarksOn = ({ valid, reason, notes }) => (valid ? notes : [reason]).map(sentence).join(" ");

/** What to say, and in what tone, of the result of asking whether a puzzle is unique. */
export function verdictOn({ solution, unique, reason }, remarks) {
  if (!solution) return ["bad", sentence(reason)];
  if (unique) return [remarks ? "doubt" : "good", `Solved. ${remarks}`];
  return ["doubt", `This is one track that fits. There ${unique === false ? "are others, so a clue may be missing" : "may be others"}. ${remarks}`];
}

/** A canvas with the picture, and `show(pieces)` to lay a track on it. */
export async function pictureOf(reading) {
  const { element, blank } = await canvasOf(reading);
  function show(pieces = new Map()) {
    drawTrack(...blank(), pieces);
    element.ariaLabel = pieces.size ? "Your picture, with the solution drawn on it" : "Your picture";
  }
  show();
  return { element, show };
}
