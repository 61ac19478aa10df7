"""Finds the words in a list that has more on each line: counts, definitions or affix flags."""

import re
from collections.abc import Callable
from functools import partial

from unpuzzle.base.phrases import quoted
from unpuzzle.models.boggle.words.letters import all_letters
from unpuzzle.text.table import PADDING, delimiter_of, fields

_SAMPLE, _MAX_PREAMBLE = 400, 8
_HEADINGS = {"word", "words", "term", "lemma", "entry", "headword", "token"}
_PUNCTUATION = PADDING + "'[]{}:"


def _is_word(text: str) -> bool:
    return bool(text) and all_letters(text)


def entries(lines: list[str], notes: list[str]) -> list[str]:
    """Each line's word. A list of plain words with a few phrases in it stays as it is."""
    spread = lines[:: len(lines) // _SAMPLE + 1]
    sample = [line for line in spread if line.strip(_PUNCTUATION)]
    if not sample:
        return lines
    if lines[0].strip().isdigit() and any(re.match(r"\w+/\w", line) for line in sample):
        notes.append("it is read as Hunspell stems, so plurals and other inflections are missing")
        return [re.split(r"[/\t]| \w\w:", line, maxsplit=1)[0] for line in lines[1:]]
    if 2 * sum(_is_word(line.strip(PADDING)) for line in sample) > len(sample):
        return lines
    if len(sample) == 1 and sum(map(bool, lines)) == 1:
        words = [word.strip(_PUNCTUATION) for word in re.split(r"[\s,;]+", sample[0])]
        if 3 * sum(map(_is_word, words)) > len(words) > 2:
            return [word for word in words if not word.isdigit()]
    return _column(lines, sample, notes)


def _column(lines: list[str], sample: list[str], notes: list[str]) -> list[str]:
    splitters: list[Callable[[str], list[str]]] = [str.split]
    if delimiter := delimiter_of(sample):
        splitters.insert(0, partial(fields, delimiter=delimiter))
    for split in splitters:
        table = [[cell.strip(_PUNCTUATION) for cell in split(line)] for line in sample]
        first = _top_row(lines, split)
        head = [cell.strip(_PUNCTUATION) for cell in split(lines[first])]
        named = [index for index, cell in enumerate(head) if cell.lower() in _HEADINGS]
        for index in [*named, *range(min(max(map(len, table)), 8))]:
            column = [row[index] for row in table if len(row) > index]
            if 5 * sum(map(_is_word, column)) < 3 * len(table):
                continue
            has_heading = _is_heading(head, table[-1], index in named)
            if max(map(len, table)) > 1:
                rest = f", under the heading {quoted(lines[first])}" * has_heading
                notes.append(f"the words are read from column {index + 1}{rest}")
            rows = map(split, lines[first + has_heading :])
            return [(row[index:] or row or [""])[0].strip(_PUNCTUATION) for row in rows]
    return lines


def _top_row(lines: list[str], split: Callable[[str], list[str]]) -> int:
    """A title, or a spreadsheet's `sep=`, may stand above the headings."""
    for index, line in enumerate(lines[:_MAX_PREAMBLE]):
        cells = [text for cell in split(line) if (text := cell.strip(_PUNCTUATION))]
        if len(cells) > 1 and not _HEADINGS.isdisjoint(cells):
            return index
        if cells and _is_word(cells[0]) and len(cells) > 1:
            break
    return next(index for index, line in enumerate(lines) if line.strip(_PUNCTUATION))


def _is_heading(first: list[str], last: list[str], is_named: bool) -> bool:
    """Where later lines have a number, a heading has none."""
    pairs = [(a, b) for a, b in zip(first, last, strict=False) if re.match(r"[-.0-9]+$", b)]
    return (
        any(not re.match(r"[-.0-9]+$", a) for a, _ in pairs)
        if pairs
        else is_named and len(first) > 1
    )
