// Shows the view that the address names: #section/mode?puzzle=...
import { abandonAll } from "./api.js";
import boggle from "./boggle/index.js";
import { attempt, h } from "./dom.js";
import pegs from "./pegs/index.js";
import { savedSection } from "./saved.js";
import { onChangeElsewhere, recall, remember } from "./storage.js";
import traintracks from "./traintracks/index.js";

const games = { traintracks, pegs, boggle };
const sections = { ...games, saved: savedSection(games) };
const main = document.querySelector("main");
let visit = new AbortController();
let shown;

async function show() {
  visit.abort();
  abandonAll();
  const { signal } = (visit = new AbortController());
  const [path, query] = location.hash.slice(1).split("?");
  const [named, wanted] = path.split("/");
  const name = Object.hasOwn(sections, named) ? named : "traintracks";
  const section = sections[name];
  const modes = Object.keys(section.modes);
  const mode = modes.find((title) => title.toLowerCase() === wanted) ?? modes[0];

  const shared = new URLSearchParams(query).get("puzzle");
  if (shared) {
    history.replaceState(null, "", `#${path}`); // A reload must not start the game again.
    await attempt(() => section.open(shared));
  }
  for (const link of document.querySelectorAll("header nav a")) {
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  }
  const view = await section.modes[mode](signal);
  if (signal.aborted) return;
  const links = modes.map((title) =>
    h("a", { href: `#${name}/${title.toLowerCase()}`, "aria-current": title === mode && "page" }, title),
  );
  const hadFocus = main.contains(document.activeElement);
  document.title = `${section.title} · Unpuzzle`;
  main.replaceChildren(
    h("div", { class: "heading" },
      h("h1", {}, section.title),
      links.length > 1 && h("nav", { class: "modes", "aria-label": "Mode" }, links)),
    view,
  );
  [shown, main.inert] = [name, false];
  if (hadFocus) main.focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** A tab whose game has moved on in another must not write over it, so it waits to be looked at. */
function giveWay(key) {
  if (!key.startsWith(`${shown}/`)) return;
  visit.abort();
  main.inert = true;
  if (document.hasFocus()) attempt(show);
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

setUpTheme();
onChangeElsewhere(giveWay);
addEventListener("focus", () => main.inert && attempt(show));
addEventListener("hashchange", () => attempt(show));
attempt(show);
