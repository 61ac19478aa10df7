// Choosing what to play: a game in progress, a kind, or a puzzle that is pasted.
import { request, upload } from "./api.js";
import { fill, go, h } from "./dom.js";
import { kindIn, queryOf } from "./links.js";
import { still } from "./player/art.js";
import { describeGame, gamesOf } from "./player/games.js";
import { hasWork } from "./shelf.js";
import { when } from "./text.js";
import { button, card, field, message, note, row, stack } from "./widgets.js";
import { BadInput } from "./work.js";

const IN_PROGRESS = 6;

const tile = ({ name, title, summary, picture }) =>
  h("li", {}, h("a", { href: `#${name}`, title: summary }, h("span", { class: "plate" }, picture && still(picture)), h("b", {}, title)));

const tiles = (title, className, items) =>
  items.length > 0 && h("section", { class: "stack" }, title && h("h2", {}, title), h("ul", { class: `gallery ${className}` }, items));

function inProgress(kinds) {
  const games = kinds.flatMap((kind) => gamesOf(kind.name).entries().map((game) => ({ kind, game })));
  const open = games.filter(({ game }) => hasWork(game) && !game.outcome).sort((a, b) => b.game.used - a.game.used);
  return open.slice(0, IN_PROGRESS).map(({ kind, game }) => {
    const { progress, picture } = kind.has_board ? describeGame(game) : { progress: "", picture: kind.picture && still(kind.picture) };
    const face = [h("span", { class: "plate" }, picture), h("b", {}, kind.title), note(progress), note(when(game.used))];
    const resume = () => (gamesOf(kind.name).open(gamesOf(kind.name).entries().find(({ key }) => key === game.key) ?? game), go(kind.name));
    return h("li", {}, button(face, resume, { "aria-label": `Play on: ${kind.title}, ${progress || when(game.used)}` }));
  });
}

function anyPuzzleCard(kinds, sectionFor) {
  const box = h("textarea", { rows: 2, placeholder: "https://puzz.link/p?…", spellcheck: "false", autocapitalize: "none" });
  const [status, choices] = [message("Reading"), stack()];

  async function open({ name }) {
    await (await sectionFor(name)).open(box.value);
    go(name);
  }

  const read = () => status.work("Reading…", async (signal) => {
    fill(choices);
    if (!box.value.trim()) throw new BadInput("Paste a link, a game ID or a grid first.");
    if (queryOf(box.value) !== undefined) return go(`${kindIn(box.value)}?${queryOf(box.value)}`);
    const { kinds: names } = await upload("identify", box.value, signal);
    const fitting = kinds.filter(({ name }) => names.includes(name));
    if (fitting.length === 1) return open(fitting[0]);
    if (!fitting.length) throw new BadInput("This reads as no kind of puzzle. To see what is amiss, choose its kind, and paste it under Build.");
    status.say("doubt", "It does not say what it is. Which kind is it?");
    fill(choices, row(fitting.map((kind) => button(kind.title, () => status.work("Opening…", () => open(kind))))));
  });
  box.oninput = () => (status.clear(), fill(choices));
  return card(null, row(field("Open a link, a game ID or a grid", box), button("Read it", read)), status.element, choices);
}

/** `own` are the kinds that have pages of their own. They come first. */
export function homeSection(own, sectionFor) {
  async function view() {
    const kinds = (await request("gallery")).filter(({ name, has_board }) => has_board || name in own);
    return h("div", { class: "stack home" },
      tiles(null, "large", kinds.filter(({ name }) => name in own).map(tile)),
      anyPuzzleCard(kinds, sectionFor),
      tiles("In progress", "", inProgress(kinds)),
      tiles("Pencil puzzles", "", kinds.filter(({ name }) => !(name in own)).map(tile)));
  }
  return { title: "Puzzles", modes: { Puzzles: view } };
}
