// Builds elements. Text only ever becomes text nodes, never markup.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child || child === 0) element.append(child);
  return element;
}

export const h = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

let toastTimer;
export function toast(text) {
  const element = document.getElementById("toast");
  element.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element.textContent = ""), 3000 + 50 * text.length);
}

/** Runs an action, and tells the user if it fails. */
export async function attempt(action, tell = toast) {
  try {
    return await action();
  } catch (error) {
    if (error.name === "AbortError") return;
    tell(error.message, error);
    if (error.name !== "Refusal") console.error(error);
  }
}

/** Shows the view at `path`, or the present one afresh. */
export function go(path) {
  if (path && location.hash !== `#${path}`) location.hash = path;
  else dispatchEvent(new Event("hashchange"));
}
