// The picture that was last read, and its puzzle, which is the editor's draft.
import { recall, recallLarge, remember, rememberLarge } from "../storage.js";
import { sentence } from "../text.js";
import { startingAt } from "../timeline.js";
import { canvasOf } from "./canvas.js";
import { drawTrack } from "./overlay.js";

export const lastReading = () => recallLarge("traintracks/photo");

/** The draft that it replaces can be had back with Undo. */
export async function keepReading(reading) {
  const id = `Photo, ${new Date().toLocaleString()}`;
  const [puzzle, old] = [{ ...reading.puzzle, id }, recall("traintracks/draft")];
  await rememberLarge("traintracks/photo", { ...reading, puzzle });
  remember("traintracks/draft", { ...startingAt(puzzle), past: old ? [...old.past, old.now] : [] });
}

/** Whether a draft is that reading, with or without corrections. */
export const cameFrom = (draft, reading) =>
  Boolean(reading) && ["id", "width", "height"].every((key) => draft?.[key] === reading.puzzle[key]);

export const remarksOn = ({ valid, reason, notes }) => (valid ? notes : [reason]).map(sentence).join(" ");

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
