// Phrases for people.

export const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** The solver's messages also serve the command line, whose flags are no help on a page. */
const withoutFlags = (text) =>
  text
    .replace(/, (as with|or|which) [^,;.]*--[a-z][^;.]*/g, "")
    .replace(/[;.] [^;.]*(--[a-z]|`solve)[^;]*/g, "");

export function sentence(message) {
  const text = withoutFlags(message);
  return text[0].toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
}

export const duration = (seconds) =>
  seconds < 1 ? `${Number((seconds * 1000).toPrecision(2))} ms` : `${seconds.toFixed(1)} s`;

export const when = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export const place = (row, col) => `Row ${row + 1}, column ${col + 1}`;
