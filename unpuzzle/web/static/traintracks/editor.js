// What Train Tracks adds to the player's Build: its code, corrections, a photo, and a track of one's own.
import { caller, inspect } from "../api.js";
import { fill, go, h } from "../dom.js";
import { pictureOf, readingOf, remarksOn } from "../photo/reading.js";
import { still } from "../player/art.js";
import { build } from "../player/build.js";
import { sentence } from "../text.js";
import { button, card, field, message, note, row, select, stack } from "../widgets.js";
import { OWN_NAME, blankDraft, fromTokens, resized, tokensOf, withTrack } from "./draft.js";
import { addDraft, drafts, isAsItCame, keepsItsSize, playDraft } from "./drafts.js";
import { GLYPHS, cluesOf, lookOf, nameOf, piecesIn, rowsOf } from "./pieces.js";

const call = caller("traintracks");

export async function editor(signal, about) {
  const entry = drafts.current() ?? addDraft(blankDraft(8, 8));
  const { states } = entry;
  const reading = await readingOf(entry);
  const picture = reading && (await pictureOf(reading));
  signal.throwIfAborted();
  const [remarks, corrections] = [note(reading ? remarksOn(reading) : ""), stack()];
  const code = h("output", { class: "code", "aria-label": "Puzzle code", "aria-live": "off", tabindex: 0 });

  /** `faults` are clues: [what, where]. */
  function mark(surface, faults = []) {
    const spot = ([what, at]) => ({ row: [at, states.now.width], column: [-1, at] })[what] ?? at;
    if (faults.length) surface.point({ marked: faults.map((fault) => spot(fault).map((at) => 2 * at + 1)) }, "mistaken");
  }

  function onChange(surface) {
    remarks.hidden = !reading || !isAsItCame(entry);
    if (!remarks.hidden) mark(surface, reading.doubts);
    picture?.show();
    fill(corrections);
    code.value = "…";
  }

  async function onVerdict(found, work, surface, job) {
    const puzzle = states.now;
    const inspection = await call("inspect", { puzzle }, job);
    const { valid, forms } = inspection;
    code.value = valid ? (forms.times ?? forms.tatham ?? forms.grid.replace(/^.*\n/, "")) : "No code yet.";
    mark(surface, remarks.hidden ? inspection.doubts : reading.doubts);
    if (found?.solutions && picture && keepsItsSize(entry)) picture.show(piecesIn((await call("solve", { puzzle }, job)).solution ?? []));
    const offers = (found?.solutions === 0 ? await call("explain", { puzzle }, job) : inspection).corrections ?? [];
    const choice = ({ change, unique, puzzle: mended }) =>
      button(illustrated(`${sentence(change)} ${unique ? "One solution" : "Many solutions"}.`), () => work.commit(tokensOf(mended)), { class: "plain" });
    fill(corrections, offers.length > 0 && [note("Any one of these makes it solvable:"), offers.map(choice)]);
  }

  async function paste(text, job) {
    const { puzzle, draft, progress } = await inspect("traintracks", text, { orDraft: true, signal: job });
    addDraft(puzzle ?? resized(draft, draft.width, draft.height), { progress });
  }

  return build(signal, about, {
    entry, onChange, onVerdict, paste, lookOf,
    play: playDraft,
    toDraft: tokensOf,
    // A pasted puzzle that is changed is no longer the one that its name or code stands for.
    fromDraft: (draft, edited) => ({ ...fromTokens(draft, edited?.states.now), id: edited?.photo ? states.now.id : OWN_NAME }),
    stroke: (_, nodes) => tokensOf(withTrack(states.now, nodes.map((spot) => `${spot.map((at) => (at - 1) / 2)}`))),
    nameOf: (token) => ({ empty: "empty cell", track: "track of any shape" })[token] ?? nameOf(token),
    cards: [
      picture && card("Your picture", picture.element, remarks),
      card("Code", code, corrections),
      ownTrackCard(states, about),
    ],
  });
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

/** The text with a picture in place of each piece's compass letters. */
const illustrated = (text) =>
  text.split(/\b(NS|NE|NW|SE|SW|EW)\b/).map((part) => (part in GLYPHS ? still({ box: [-50, -50, 100, 100], shapes: lookOf(part) }, [], nameOf(part)) : part));
