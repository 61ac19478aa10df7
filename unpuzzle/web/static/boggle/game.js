// The game in progress, and the player's own word list.
import { caller, inspect, request } from "../api.js";
import { recall, recallLarge, remember, rememberLarge } from "../storage.js";

export const keepGame = (game) => remember("boggle/game", game);

export function restart(puzzle) {
  keepGame({ puzzle, found: [], secondsLeft: recall("boggle/minutes") * 60 || null, revealed: false });
}

/** The same board again keeps its progress. */
export async function startGame(written) {
  const { puzzle } = await inspect("boggle", written);
  // On the dice, a q is the Qu face.
  puzzle.rows = puzzle.rows.map((row) => row.map((tile) => (tile === "q" ? "qu" : tile)));
  if (`${recall("boggle/game")?.puzzle.rows.join("/")}` !== puzzle.rows.join("/")) restart(puzzle);
}

export const roll = async (size) => restart(await caller("boggle")("generate", { size }));

export async function currentGame() {
  if (!recall("boggle/game")) await roll([4, 4]);
  return recall("boggle/game");
}

/** {name, words}, or nothing for the English list. */
export const ownList = () => recallLarge("boggle/list");
export const keepOwnList = (list) => rememberLarge("boggle/list", list);

export const linesOf = async (file) => (await (await request("lines", { method: "POST", body: file })).json()).lines;
