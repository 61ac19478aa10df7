// A puzzle that takes no input, with pieces laid on it.
import { spotOf } from "../player/art.js";
import { draftExhibit } from "../player/exhibit.js";
import { tokensOf } from "./draft.js";
import { lookOf } from "./pieces.js";

export function trackPicture(puzzle, label, pieces = new Map()) {
  const { element, show } = draftExhibit("traintracks", tokensOf(puzzle), label);
  const lay = (laid) => show([...laid].map(([key, piece]) => ({ spot: spotOf(key).map((at) => 2 * at + 1), look: lookOf(piece) })));
  lay(pieces);
  return { element, show: lay };
}
