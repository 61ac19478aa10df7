// Building a Train Tracks puzzle, with a verdict as it changes.
import { caller, inspect } from "../api.js";
import { disc, keyOf } from "../board.js";
import { fill, go, h, svg } from "../dom.js";
import { pictureOf, readingOf, remarksOn } from "../photo/reading.js";
import { recentCard } from "../recent.js";
import { plural, sentence } from "../text.js";
import { timeline } from "../timeline.js";
import { pasteCard, toolsCard } from "../tools.js";
import { button, card, columns, field, message, note, palette, primary, range, row, select, stack, toolbar } from "../widgets.js";
import { pause } from "../work.js";
import { cluesOf, piecesIn, rowsOf, stillOf, trackBoard } from "./board.js";
import { countBoxes } from "./counts.js";
import { OWN_NAME, blankDraft, resized, withClue, withCounts, withEnd, withTrack } from "./draft.js";
import { addDraft, drafts, isAsItCame, keepsItsSize, playDraft } from "./drafts.js";
import { extended } from "./moves.js";
import { GLYPHS, cross, nameOf, rails } from "./pieces.js";

const call = caller("traintracks");
const PAUSE = 200; // Milliseconds without a change before the solver is asked.
const VERDICT_SECONDS = 10;
const CENTRE = { x: 50, y: 50 };

export async function editor(signal, about) {
  const entry = drafts.current() ?? addDraft(blankDraft(8, 8));
  const { states } = entry;
  const reading = await readingOf(entry);
  const picture = reading && (await pictureOf(reading));
  signal.throwIfAborted();
  const remarks = note(reading ? remarksOn(reading) : "");
  const history = timeline(states, refresh, signal);
  const [pieces, tools] = [piecePalette(), toolsCard(about, () => ({ puzzle: states.now }))];
  const [holder, corrections, verdict] = [stack(), stack(), message("Verdict")];
  const code = h("output", { class: "code", "aria-label": "Puzzle code", "aria-live": "off", tabindex: 0 });
  let board, showCounts, size, stroke;

  /** A pasted puzzle that is changed is no longer the one that its name or code stands for. */
  const edit = (draft) => history.change({ ...draft, id: entry.photo ? states.now.id : OWN_NAME });

  const [width, height] = [0, 1].map(() => select([], 0, () => edit(resized(states.now, Number(width.value), Number(height.value)))));

  function rebuild() {
    board = trackBoard(states.now, {
      label: "Puzzle editor",
      editing: true,
      input: {
        tap: (spot) => edit(spot.end ? withEnd(states.now, spot.end) : withClue(states.now, spot, pieces.tool())),
        drag(from, to, isFirst) {
          stroke = extended(isFirst ? [from.key] : stroke, to.key);
          board.show({ puzzle: withTrack(states.now, stroke) });
        },
        drop: () => edit(withTrack(states.now, stroke)),
        key(spot, key) {
          if (spot.end || (key !== "Delete" && key !== "Backspace")) return false;
          edit(withClue(states.now, spot, null));
          return true;
        },
      },
    });
    showCounts = countBoxes(states.now, board, (changes) => edit(withCounts(states.now, changes)));
    fill(holder, board.element);
    for (const [control, side] of [[width, states.now.width], [height, states.now.height]]) {
      fill(control, [...select([...new Set([...range(2, 30), side])], side).options]).value = side;
    }
  }

  /** `faults` are clues: [what, where]. */
  function show(faults) {
    const cells = faults.filter(([what]) => what === "cell").map(([, cell]) => keyOf(...cell));
    board.show({ puzzle: states.now, wrong: new Set(cells) });
    showCounts(states.now, faults);
  }

  function refresh() {
    drafts.keep(entry);
    if (size !== (size = `${states.now.width}x${states.now.height}`)) rebuild();
    remarks.hidden = !reading || !isAsItCame(entry);
    show(remarks.hidden ? [] : (reading.doubts ?? []));
    picture?.show();
    fill(corrections);
    tools.reset();
    verdict.work("Looking…", examine);
  }

  function offer(faults = [], found = []) {
    if (faults.length) show(faults);
    const choice = ({ change, unique, puzzle }) =>
      button(illustrated(`${sentence(change)} ${unique ? "One solution" : "Many solutions"}.`), () => edit(puzzle), { class: "plain" });
    fill(corrections, found.length > 0 && [note("Any one of these makes it solvable:"), found.map(choice)]);
  }

  async function examine(question) {
    await pause(PAUSE, question);
    const puzzle = states.now;
    const inspection = await call("inspect", { puzzle }, question);
    const { valid, forms } = inspection;
    code.value = valid ? (forms.times ?? forms.tatham ?? forms.grid.replace(/^.*\n/, "")) : "No code yet.";
    if (!valid) {
      offer(inspection.doubts, inspection.corrections);
      if (puzzle.ends.length > 1 || inspection.doubts?.length) return verdict.say("doubt", sentence(inspection.reason));
      return verdict.say("info", `Type the counts, and tap ${puzzle.ends.length ? "a dot in the margin for the other end" : "two dots in the margin for the ends"}.`);
    }
    const settings = { puzzle, time_limit: VERDICT_SECONDS };
    const result = await call("solve", { ...settings, options: { unique: true } }, question);
    if (result.solution && keepsItsSize(entry)) picture?.show(piecesIn(result.solution));
    if (result.unique) return verdict.say("good", "One solution.");
    if (result.unique === false) return verdict.say("doubt", "Many solutions. It needs more clues.");
    if (result.status !== "unsolvable") return verdict.say("doubt", sentence(`unknown: ${result.reason}`));
    verdict.say("bad", "No solution.");
    const { conflict, corrections: found } = await call("explain", settings, question);
    if (conflict?.length) verdict.say("bad", "No solution. The marked clues conflict.");
    offer(conflict, found);
  }

  async function paste(text, signal) {
    const { puzzle, draft, progress } = await inspect("traintracks", text, { orDraft: true, signal });
    addDraft(puzzle ?? resized(draft, draft.width, draft.height), { progress });
    go();
  }

  const blank = () => blankDraft(states.now.width, states.now.height);
  refresh();
  return columns(
    card(null, holder, pieces.element,
      toolbar(history.buttons, button("Clear", () => edit(blank())), primary("Play this puzzle", () => playDraft(entry))),
      verdict.element),
    picture && card("Your picture", picture.element, remarks),
    card("Puzzle", row(field("Width", width), field("Height", height)), code, corrections,
      note("Type the counts one after another. Space or Tab ends one, and Backspace goes back.")),
    ownTrackCard(states, about),
    pasteCard("Paste a grid, a code, a link or JSON", about.example, paste),
    tools.element,
    recentCard("Other drafts", drafts, entry, describe, button("New draft", () => (addDraft(blank()), go()))),
  );
}

function ownTrackCard(states, { grades }) {
  const [grade, status] = [select(grades, "medium"), message("Clues")];
  const find = () => status.work("Looking for clues…", async (signal) => {
    const order = { difficulty: grade.value, time_limit: 60, options: { track: rowsOf(states.now, cluesOf(states.now)) } };
    addDraft({ ...(await call("generate", order, signal)), id: OWN_NAME });
    go();
  });
  return card("A track of your own",
    note("Drag a whole track, from margin to margin. It gets its counts, and few enough pieces for the grade."),
    row(field("Grade", grade), button("Make it a puzzle", find)),
    status.element);
}

function describe({ states: { now } }) {
  const clues = cluesOf(now).size + [...now.cols, ...now.rows].filter((count) => count !== null).length;
  return { name: now.id, progress: `${plural(clues, "clue")} on ${now.width}×${now.height}`, picture: stillOf(now) };
}

const icon = (shapes, label) =>
  svg("svg", { viewBox: "0 0 100 100", ...(label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" }) }, shapes);

/** The text with a picture in place of each piece's compass letters. */
const illustrated = (text) =>
  text.split(/\b(NS|NE|NW|SE|SW|EW)\b/).map((part) => (part in GLYPHS ? icon(rails([[CENTRE, part]]), nameOf(part)) : part));

function piecePalette() {
  const pieces = Object.keys(GLYPHS).map((piece) => [piece, [nameOf(piece), icon(rails([[CENTRE, piece]]))]]);
  return palette("Piece to place", {
    ...Object.fromEntries(pieces),
    empty: ["empty cell", icon(cross(CENTRE))],
    track: ["track of any shape", icon(disc(CENTRE, 14, "unshaped"))],
  });
}
