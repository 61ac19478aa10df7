// Links that share a puzzle: #kind?length=...&puzzle=...
import { BadInput } from "./work.js";

const BROKEN = "This link is broken, and was perhaps cut short on its way. Ask for it again.";

/** The length comes first, since a code that has lost its end may still be a puzzle. */
export function linkTo(kind, forms) {
  const puzzle = forms.times ?? forms.url ?? forms.tatham ?? forms.line ?? forms.json;
  return `${location.origin}${location.pathname}#${kind}?${new URLSearchParams({ length: puzzle.length, puzzle })}`;
}

/** Gives `open` the puzzle in what follows a link's question mark. */
export async function follow(query, open) {
  const { puzzle, length = puzzle?.length } = Object.fromEntries(new URLSearchParams(query));
  if (!puzzle || Number(length) !== puzzle.length) throw new BadInput(BROKEN);
  try {
    await open(puzzle);
  } catch (error) {
    throw error instanceof BadInput ? new BadInput(BROKEN) : error;
  }
}

export const replayLink = (id) => `#saved?id=${id}`;

export const queryOf = (text) => text.match(/^\s*http\S+#\S+?\?(\S*)\s*$/)?.[1];

export const kindIn = (text) => text.match(/#([^/?]*)/)[1];
