// Shows the view that the address names: #section/mode?puzzle=...
import { aboutKind, request } from "./api.js";
import boggle from "./boggle/index.js";
import { fill, h } from "./dom.js";
import { homeSection } from "./home.js";
import { follow } from "./links.js";
import pegs from "./pegs/index.js";
import { sectionOf } from "./player/index.js";
import { savedSection } from "./saved.js";
import { isInHand } from "./shelf.js";
import { onChangeElsewhere, recall, remember } from "./storage.js";
import traintracks from "./traintracks/index.js";
import { carryOver } from "./upgrade.js";
import { message } from "./widgets.js";
import { BadInput, abandonAll } from "./work.js";

const games = { traintracks, pegs, boggle };
const others = { home: homeSection(games, sectionFor), saved: { title: "Saved", modes: { Saved: saved } } };
const main = document.querySelector("main");
let visit = new AbortController();
let shown;

/** Any kind with layers has one, from the player. */
async function sectionFor(name) {
  const own = { ...games, ...others };
  if (Object.hasOwn(own, name)) return own[name];
  const kind = await aboutKind(encodeURIComponent(name));
  if (!kind.has_board) throw new BadInput(`${kind.title} has no board to play on.`);
  return sectionOf(kind);
}

async function saved() {
  const genres = (await request("gallery")).filter(({ has_board }) => has_board).map((kind) => [kind.name, sectionOf(kind)]);
  return savedSection({ ...Object.fromEntries(genres), ...games }).modes.Saved();
}

function heading(name, { title, modes }, mode) {
  const links = Object.keys(modes).map((each) =>
    h("a", { href: `#${name}/${each.toLowerCase()}`, "aria-current": each === mode && "page" }, each));
  return h("div", { class: "heading" },
    h("h1", {}, title),
    links.length > 1 && h("nav", { class: "modes", "aria-label": "Mode" }, links));
}

function show() {
  visit.abort();
  abandonAll();
  const { signal } = (visit = new AbortController());
  const [, path, query] = location.hash.match(/^#?([^?]*)(?:\?(.*))?/);
  const [name, wanted] = (path || "home").split("/");

  for (const link of document.querySelectorAll("header nav a")) {
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  }
  const [status, hadFocus] = [message("Page"), main.contains(document.activeElement)];
  fill(main, status.element);
  [shown, main.inert] = [name, false];
  if (hadFocus) main.focus({ preventScroll: true });
  scrollTo(0, 0);

  /** Gives what is wrong with the link, if anything. */
  async function openLink(section) {
    const fault = await follow(query, section.open).catch((error) => {
      if (error instanceof BadInput) return error.message;
      throw error;
    });
    history.replaceState(null, "", `#${path}`); // A reload must not go back to the link's game.
    return fault;
  }

  status.work("Loading…", async () => {
    const section = await sectionFor(name);
    const modes = Object.keys(section.modes);
    const mode = modes.find((title) => title.toLowerCase() === wanted) ?? modes[0];
    signal.throwIfAborted();
    document.title = `${section.title} · Unpuzzle`;
    fill(main, heading(name, section, mode), status.element);
    const about = !(name in others) && (await aboutKind(name));
    const fault = query !== undefined && section.open && (await openLink(section));
    const view = await section.modes[mode](signal, about);
    signal.throwIfAborted();
    if (fault) status.say("bad", fault);
    else status.clear();
    main.append(view);
  });
}

/** A tab whose game has moved on in another must not write over it, so it waits to be looked at. */
function giveWay(key) {
  if (!key.startsWith(`${shown}/`) || !isInHand(key)) return;
  visit.abort();
  abandonAll();
  main.inert = true;
  if (document.hasFocus()) show();
}

function setUpTheme() {
  const toggle = document.getElementById("theme");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => recall("dark") ?? system.matches;
  const apply = () => {
    document.documentElement.dataset.theme = isDark() ? "dark" : "light";
    toggle.ariaPressed = isDark();
  };
  toggle.onclick = () => {
    remember("dark", isDark() === system.matches ? !isDark() : null);
    apply();
  };
  system.onchange = apply;
  apply();
}

carryOver().then(() => {
  setUpTheme();
  onChangeElsewhere(giveWay);
  addEventListener("focus", () => main.inert && show());
  addEventListener("hashchange", show);
  show();
});
