"""A book of puzzles as a PDF: a title page, the rules, the sections, and the solutions."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, groupby
from typing import BinaryIO, NamedTuple

import matplotlib
from matplotlib.backends.backend_pdf import PdfPages

from unpuzzle.base.errors import UsageError
from unpuzzle.base.phrases import plural, quoted
from unpuzzle.drawing.page import Page, Type
from unpuzzle.drawing.scene import Printed, Scene

_TITLE, _HEADING, _SUBHEADING = (
    Type(30, weight="bold"),
    Type(15, weight="bold"),
    Type(11, weight="bold"),
)
_BODY, _CAPTION = Type(10.5), Type(9)
_NUMBER, _SMALL = Type(11, weight="bold"), Type(6.5, "DejaVu Sans")

# In inches.
_GAP, _HEAD, _LINE = 0.2, 0.5, 0.22
#: The least cell to write in, the largest that looks well, and the least in a solution.
_ROOMY_UNIT, _LARGEST_UNIT, _LEAST_UNIT = 0.27, 0.95, 0.085
_ANSWER_WIDTH = 1.45


class Entry(NamedTuple):
    #: The kind's title, and the section within it.
    kind: str
    section: str
    printed: Printed
    caption: str
    #: Left out if the type lacks its letters.
    name: str = ""


class _Sheet(NamedTuple):
    """A page that is not yet drawn."""

    heading: str
    marks: list[Callable[[Page], None]]


class Book:
    def __init__(self, size: tuple[float, float], per_page: int | None, title: str) -> None:
        if lacking := _TITLE.lacks(title):
            raise UsageError(f"the book's type has no {quoted(lacking[0])}; choose another title")
        self._size, self._per_page, self._title = size, per_page, title
        self._margin = 0.7 if size[0] > 7 else 0.55
        self._left, self._right = self._margin, size[0] - self._margin
        self._top, self._bottom = self._margin + _HEAD, size[1] - self._margin - 0.1
        self._width = self._right - self._left
        self._sheets: list[_Sheet] = []
        #: The contents: the page on which each section starts.
        self._starts: dict[str, int] = {}
        self._y = 0.0

    def write(self, entries: Sequence[Entry], stream: BinaryIO) -> None:
        """The entries are in the order of their sections."""
        numbered = list(enumerate(entries, 1))
        self._rules(entries)
        self._puzzles(numbered)
        self._solutions(numbered)
        about = {"Title": self._title, "Creator": "Unpuzzle", "CreationDate": None}
        with matplotlib.rc_context({"pdf.fonttype": 42}), PdfPages(stream, metadata=about) as pdf:
            for page in chain([self._title_page(len(entries))], self._pages()):
                pdf.savefig(page.figure)

    def _pages(self) -> Iterator[Page]:
        for number, sheet in enumerate(self._sheets, 2):
            page = Page(*self._size)
            type = _HEADING.fitted(sheet.heading, self._width)
            page.text(self._left, self._margin, sheet.heading, type)
            page.line(self._left, self._right, self._margin + 0.32)
            page.text(self._size[0] / 2, self._bottom + 0.15, str(number), _CAPTION, "center")
            for mark in sheet.marks:
                mark(page)
            yield page

    def _title_page(self, puzzles: int) -> Page:
        page, middle, y = Page(*self._size), self._size[0] / 2, self._size[1] * 0.2
        longest = max(self._title.split(), key=len)
        type = _TITLE.fitted(longest, self._width).fitted(self._title, 3 * self._width)
        for line in type.wrapped(self._title, self._width):
            page.text(middle, y, line, type, "center")
            y += type.leading
        page.text(
            middle, y + 0.15, f"{plural(puzzles, 'puzzle')}, with solutions", Type(13), "center"
        )
        starts = self._starts
        y, reach = y + 1.1, min(1.9, self._width / 2)
        leading = min(_BODY.leading * 1.4, (self._bottom - y) / len(starts))
        for edge in y - 0.15, y + leading * len(starts) + 0.05:
            page.line(middle - reach, middle + reach, edge)
        for row, (heading, number) in enumerate(starts.items()):
            page.text(middle - reach, y + row * leading, heading, _BODY)
            page.text(middle + reach, y + row * leading, str(number), _BODY, "right")
        return page

    def _new_page(self, *sections: str) -> None:
        self._sheets.append(_Sheet(" · ".join(sections), []))
        for section in sections:
            self._starts.setdefault(section, len(self._sheets) + 1)
        self._y = self._top

    def _make_room(self, height: float) -> None:
        if self._y + height > self._bottom and self._y > self._top:
            self._new_page(self._sheets[-1].heading)

    def _text(self, x: float, y: float, text: str, type: Type, align: str = "left") -> None:
        self._sheets[-1].marks.append(lambda page: page.text(x, y, text, type, align))

    def _scene(self, x: float, y: float, scene: Scene, unit: float) -> None:
        self._sheets[-1].marks.append(lambda page: page.scene(x, y, scene, unit))

    def _paragraph(self, text: str, type: Type, indent: float = 0) -> None:
        for line in type.wrapped(text, self._width - indent):
            self._make_room(type.leading)
            self._text(self._left + indent, self._y, line, type)
            self._y += type.leading

    def _rules(self, entries: Sequence[Entry]) -> None:
        self._new_page("How to play")
        rules = {(entry.kind, entry.printed.rules): None for entry in entries}
        for kind, text in rules:
            self._make_room(1)
            self._paragraph(kind, _SUBHEADING)
            self._paragraph(text, _BODY)
            self._y += _GAP

    def _sections(self, entries: Sequence[Entry]) -> Iterator[str]:
        """That of each entry. A kind that fits on one page is not parted by grade."""
        for kind, group in groupby(entries, lambda entry: entry.kind):
            own = list(group)
            is_parted = len(own) > self._count_for(own)
            yield from (f"{kind}: {e.section}" if is_parted and e.section else kind for e in own)

    def _slots(self, count: int, entries: Sequence[Entry]) -> tuple[float, int, int]:
        """The largest unit at which so many fit on a page, and how many across and down."""

        def unit(across: int, down: int) -> float:
            width, height = (self._width + _GAP) / across, (self._bottom - self._top) / down
            rooms = (
                (e.printed.puzzle, height - _GAP - _LINE * (1 + 1.5 * bool(e.printed.task)))
                for e in entries
            )
            return min(min((width - _GAP) / s.width, room / s.height) for s, room in rooms)

        shapes = ((across, -(-count // across)) for across in range(1, count + 1))
        return max((unit(*shape), *shape) for shape in shapes)

    def _count_for(self, entries: Sequence[Entry]) -> int:
        roomy = (count for count in (4, 2) if self._slots(count, entries)[0] >= _ROOMY_UNIT)
        return self._per_page or next(roomy, 1)

    def _puzzles(self, numbered: list[tuple[int, Entry]]) -> None:
        """A section starts in the next free slot, so that no page but the last has gaps."""
        sections = list(self._sections([entry for _, entry in numbered]))
        while numbered:
            entries = [entry for _, entry in numbered]
            fitting = (n for n in (4, 2) if self._count_for(entries[:n]) >= n)
            count = self._per_page or min(next(fitting, 1), len(entries))
            _, across, down = self._slots(count, entries[:count])
            width, height = (self._width + _GAP) / across, (self._bottom - self._top) / down
            self._new_page(*dict.fromkeys(sections[:count]))
            is_mixed = len({entry.kind for entry in entries[:count]}) > 1
            for slot, (number, entry) in enumerate(numbered[:count]):
                shown = entry._replace(caption=f"{entry.kind} · " * is_mixed + entry.caption)
                left, top = self._left + slot % across * width, self._top + slot // across * height
                self._puzzle(number, shown, left, top, width - _GAP, height - _GAP)
            numbered, sections = numbered[count:], sections[count:]

    def _puzzle(
        self, number: int, entry: Entry, left: float, top: float, width: float, height: float
    ) -> None:
        scene, task = entry.printed.puzzle, entry.printed.task
        room = height - _LINE * (1 + 1.5 * bool(task))
        unit = min(width / scene.width, room / scene.height, _LARGEST_UNIT)
        middle, top = left + width / 2, top + (room - scene.height * unit) / 4
        name = "" if _CAPTION.lacks(entry.name) else entry.name
        caption = " · ".join(filter(None, [name, entry.caption]))
        indent = _NUMBER.width_of(f"{number}  ")
        type = _CAPTION.fitted(caption, width - indent)
        start = middle - (indent + type.width_of(caption)) / 2
        self._text(start, top, str(number), _NUMBER)
        self._text(start + indent, top + (_NUMBER.size - type.size) / 72, caption, type)
        self._scene(middle - scene.width * unit / 2, top + _LINE, scene, unit)
        top += _LINE + scene.height * unit
        for row, line in enumerate(_CAPTION.wrapped(task, width)):
            self._text(middle, top + row * _CAPTION.leading, line, _CAPTION, "center")

    def _solutions(self, numbered: Sequence[tuple[int, Entry]]) -> None:
        """Pictures stand in rows. One with words beside it has a row to itself."""
        self._new_page("Solutions")
        column = self._width / (self._width // _ANSWER_WIDTH)
        x = row_height = 0.0
        for number, entry in numbered:
            scene, words = entry.printed.answer, entry.printed.answer_text
            span = min(-(-scene.width * _LEAST_UNIT // column) * column, self._width)
            unit = min(
                (span - 0.05) / scene.width, (self._bottom - self._top - _LINE) / scene.height
            )
            unit = min(unit, 0.3 if words else unit)
            height = scene.height * unit + _LINE
            text = len([*_SMALL.wrapped(words, max(self._width - span, span))]) * _SMALL.leading
            if words or x + span > self._width + 0.01 or self._y + height > self._bottom:
                x, row_height, self._y = 0, 0, self._y + row_height
                self._make_room(max(height, min(text + _LINE, self._size[1] / 3)))
            self._text(self._left + x, self._y, str(number), _SUBHEADING._replace(size=9))
            self._scene(self._left + x, self._y + _LINE * 0.6, scene, unit)
            x, row_height = x + span, max(row_height, height)
            if words:
                pages, below = len(self._sheets), self._y + height
                is_beside = span <= self._width / 2
                self._y = self._y + _LINE * 0.6 if is_beside else below
                self._paragraph(words, _SMALL, span * is_beside)
                x, row_height = 0, 0
                self._y = max(self._y + _GAP / 2, below if len(self._sheets) == pages else 0)
