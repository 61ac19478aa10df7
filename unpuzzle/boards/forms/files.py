"""What stands around and between the boards of a file: comments, titles and size lines."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import printable
from unpuzzle.boards.forms import drawn, non, squares
from unpuzzle.boards.layers import Layers
from unpuzzle.boards.text.sections import size_above
from unpuzzle.text import links, tatham
from unpuzzle.text.documents import Document, Syntax
from unpuzzle.text.table import PADDING

_ROWS_ON_A_LINE = r"[^/:|│┃]+/"
_REMARK = r"(^|\s)(#+ ([A-Za-z] )?[A-Za-z]{2}|//).*"
_FAILED_FORMULA = r"#(DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!)"
_PROSE = r"[A-Z][a-z]{2,}\b(?! *:).*|[A-Za-z]{2,}\.? +#?[0-9]+|[a-z]{3,}( [a-z]+)+"


def syntax(layers: Layers) -> Syntax:
    form, parting = layers.form, _Parting(layers)
    one_line = [
        links.LINE,
        tatham.BARE_ID,
        *[_ROWS_ON_A_LINE] * (not form.uses_slash),
        *[squares.ONE_LINE] * squares.suits(layers),
    ]
    return Syntax(
        re.compile("|".join(one_line), re.I),
        parting.is_title,
        comments=not form.uses_hash,
        dash_rows=True,
        empty_rows=True,
        split=parting.split,
        uncommented=parting.uncommented,
    )


class _Parting:
    def __init__(self, layers: Layers) -> None:
        self._layers = layers

    def uncommented(self, lines: Iterable[str]) -> Iterator[str]:
        """Where # is a cell too, it starts a comment only if a word follows."""
        uses_hash = self._layers.form.uses_hash
        for number, line in enumerate(lines, 1):
            if "#" in line and (failure := re.search(_FAILED_FORMULA, line)):
                raise InputError(f"a cell holds the spreadsheet's error {failure[0]}", number)
            if number < 9 and links.is_table_heading(line):
                line = ""
            elif uses_hash and not re.search(r'(?i)"|title\s*:', line):
                line = re.sub(_REMARK, "", line)
            yield line

    def is_title(self, line: str) -> bool:
        """Words that can be no row and no heading, even a mistyped one."""
        layers, words = self._layers, re.findall("[a-z]+", line.lower())
        if not re.fullmatch(_PROSE, line) or not re.search("[aeiouy]", words[0]):
            return False
        if len(set(words)) < len(words) > 2 or (non.suits(layers) and re.match(non.FACT, line)):
            return False
        headings = {name.split("_")[0].rstrip("s") for c in layers.clues for name in c.headings}
        is_a_name = len(words) > 1 and line.istitle() and ":" not in line
        if not is_a_name and headings.intersection(word.rstrip("s") for word in words[:2]):
            return False
        takes_any_letters = layers.form.has_walls and not squares.suits(layers)
        return " " in line or (len(set(words[0])) > 2 and line.isalpha() and not takes_any_letters)

    def split(self, document: Document) -> Iterator[Document]:
        """Only if the first puzzle has a title, or a size line, does one start the next."""
        layers = self._layers
        if not document.numbered():
            return
        if document.is_printed_result or drawn.is_drawing(document.lines, layers.form):
            parts: Iterable[Document] = [document]
        else:
            parts = (part for titled in self._by_titles(document) for part in self._sized(titled))
        for part in parts:
            yield from squares.split(part) if squares.suits(layers) else [part]

    def _by_titles(self, document: Document) -> Iterator[Document]:
        texts = [line.strip(PADDING) for line in document.lines]
        last = max((n for n, text in enumerate(texts) if text), default=0)
        starts = [n for n in range(1, last) if document.title and self.is_title(texts[n])]
        for part in _cut(document, starts):
            if part.start > document.start:
                title = printable(part.lines[0].strip(PADDING))
                part = part._replace(lines=part.lines[1:], start=part.start + 1, title=title)
            yield part

    def _sized(self, document: Document) -> Iterator[Document]:
        filled = [(n, text) for n, text in enumerate(document.lines) if text.strip(" ")]
        starts = [n for (n, text), (_, row) in pairwise(filled) if size_above(text, row)]
        has_grids = any(layer.is_a_grid for layer in self._layers.clues)
        return _cut(document, starts[1:] if has_grids and starts[:1] == [0] else [])


def _cut(document: Document, starts: Sequence[int]) -> Iterator[Document]:
    for first, end in pairwise([0, *starts, len(document.lines)]):
        part = document._replace(lines=document.lines[first:end], start=document.start + first)
        yield part._replace(title="", notes=()) if first else part
