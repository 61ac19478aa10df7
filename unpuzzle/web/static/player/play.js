// Playing any kind that has layers.
import { caller } from "../api.js";
import { attempt, h } from "../dom.js";
import { recentCard } from "../recent.js";
import { sentence } from "../text.js";
import { timeline } from "../timeline.js";
import { toolsCard } from "../tools.js";
import { button, card, columns, message, note, primary, toolbar } from "../widgets.js";
import { latestOnly, pause } from "../work.js";
import { createAdvice } from "./advice.js";
import { clockFace, createClock } from "./clock.js";
import { currentGame, describeGame, gamesOf, openingOf, sheetOf } from "./games.js";
import { gestures } from "./gestures.js";
import { newPuzzleCard } from "./maker.js";
import { START, itemsOf, toned } from "./moves.js";
import { createSurface } from "./surface.js";

const PAUSE = 80; // Milliseconds without a move before the marks are reviewed.

export async function play(signal, about) {
  const [kind, games] = [about.name, gamesOf(about.name)];
  const entry = await currentGame(kind);
  const [sheet, { sizes }] = await Promise.all([sheetOf(kind, entry), openingOf(kind)]);
  signal.throwIfAborted();
  const { puzzle, states } = entry;
  const [status, nextReview] = [message(), latestOnly()];
  const history = timeline(states, refresh, signal);
  let solution, fault;

  const isPresent = (position) => JSON.stringify(position) === JSON.stringify(states.now);
  const game = {
    position: () => states.now,
    commit: (next, amend) => (isPresent(next) ? refresh() : history.change(next, amend)),
    /** What `ghost` adds is drawn faintly, and what came after a checkpoint in another colour. */
    preview(position, ghost) {
      const items = itemsOf(sheet, position);
      if (ghost) surface.show(toned(itemsOf(sheet, ghost), items, "ghost"));
      else surface.show(position.checkpoint ? toned(items, itemsOf(sheet, position.checkpoint), "trial") : items);
    },
    ask: (verb, body, job) => caller(kind)(verb, { puzzle, marks: states.now.marks, ...body }, job),
    moveCursor: (...cursor) => surface.moveCursor(...cursor),
  };
  const input = gestures(sheet, { ...game, commit: (next, amend) => game.commit(isPresent(next) ? next : { ...next, isOwn: true }, amend) });
  const surface = createSurface(`${about.title} grid`, {
    press: input.press,
    key: (event) => (event.key === "h" && !event.ctrlKey && !event.metaKey ? (advice.hint(), true) : input.key(event)),
  });
  const advice = createAdvice(game, surface, status);
  const clock = createClock(entry, signal, (isPaused) => {
    table.classList.toggle("paused", isPaused);
    for (const covered of [adviser, ...table.querySelectorAll(":scope > :not(.bar, .surface), .window")]) covered.inert = isPaused;
  });

  const settle = ({ checkpoint, ...position }) => position;
  const trial = [
    button("Checkpoint", () => game.commit({ ...states.now, checkpoint: { marks: states.now.marks, notes: states.now.notes } })),
    button("Go back", () => game.commit(settle({ ...states.now, ...states.now.checkpoint }))),
    button("Keep", () => game.commit(settle(states.now))),
  ];

  function refresh() {
    const { checkpoint } = states.now;
    solution = undefined;
    games.keep(entry);
    advice.clear();
    game.preview(states.now);
    input.showCursor();
    trial.forEach((each, index) => (each.hidden = Boolean(checkpoint) === !index));
    status.clear();
    status.say("info", checkpoint ? "Try something. Go back returns to the checkpoint." : input.help.short);
    attempt(() => review(nextReview()));
  }

  async function review(job) {
    const hasMarks = Object.keys(states.now.marks).length > 0;
    await pause(PAUSE, job);
    const found = hasMarks ? await game.ask("review", {}, job) : { finished: [] };
    const { isRevealed, isHelped } = states.now;
    const isNews = !fault;
    ({ solution, fault } = found);
    surface.judge(found);
    surface.element.classList.toggle("solved", Boolean(solution) && !isRevealed);
    clock.stop(Boolean(solution));
    games.keep(Object.assign(entry, { outcome: solution && (isRevealed ? "revealed" : "solved") }));
    if (advice.isShown()) return;
    if (fault) advice.tell("bad", sentence(`not solved yet: ${fault}`), found, null, isNews);
    else if (found.strays) {
      const tidy = button("Tidy up", () => (game.commit({ ...states.now, marks: found.tidied }), surface.focus()));
      advice.tell("good", "Solved! What is ringed is no part of the solution.", { marked: found.strays }, tidy, false);
    } else if (solution && isRevealed) status.say("info", "This is the solver's solution. Undo goes back to your own marks.");
    else if (solution) status.say("good", `Solved${clock.element.hidden ? "" : ` in ${clockFace(clock.seconds())}`}${isHelped ? ", with hints" : ""}!`);
  }

  const reveal = () => status.work("Solving…", async (job) =>
    game.commit({ ...START, ...(await caller(kind)("reveal", { puzzle }, job)), isRevealed: true }));

  const finder = ({ isRevealed, isHelped, isOwn }) => (isRevealed || (isHelped && !isOwn) ? "solver" : isHelped ? "player and solver" : "player");
  const rules = h("p", { class: "rules", hidden: true }, sheet.rules);
  const rulesButton = button("Rules", () => (rulesButton.ariaExpanded = !(rules.hidden = !rules.hidden)), { "aria-expanded": "false" });
  surface.element.append(button("Paused. Play on", clock.resume, { class: "resume primary" }));
  const table = card(null,
    h("div", { class: "bar" }, h("h2", {}, puzzle.id), clock.element, rulesButton, surface.zoomButtons),
    rules, surface.element, input.keys,
    toolbar(input.tools, history.buttons));
  const stride = sheet.stride ? [button(sheet.stride, advice.stride)] : [];
  const adviser = card(null, toolbar(primary("Hint", advice.hint), stride, button("Am I still right?", advice.check), trial), advice.panel, status.element);
  table.classList.add("table");
  adviser.classList.add("adviser");
  surface.draw(sheet);
  refresh();
  return columns(table, adviser,
    newPuzzleCard(about, sizes),
    card("This game",
      h("div", { class: "row" }, button("Walkthrough", advice.walkthrough), button("Reveal", reveal), button("Clear", () => game.commit(START))),
      clock.choice),
    recentCard("Earlier games", games, entry, describeGame),
    toolsCard(about, () => ({ puzzle }), { own: () => solution && { solution, by: finder(states.now) } }).element,
    card("How to play", input.help.long.map(note)));
}
