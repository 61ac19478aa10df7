"""Small pieces of English shared by messages and reports."""

from collections.abc import Iterable


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:,.2f} s"
    return f"{seconds * 1000:.{1 if seconds < 0.01 else 0}f} ms"


def printable(text: str) -> str:
    """Users' text on one line, with nothing in it that a terminal or XML would act on."""
    if text.isprintable():
        return text
    return "".join(character if character.isprintable() else " " for character in text).strip()


def shortened(text: str, length: int = 60) -> str:
    return printable(text if len(text) <= length else text[: length - 3] + "...")


def quoted(text: object) -> str:
    """Users' text inside a message."""
    return f"'{shortened(str(text), 40)}'"


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """As in "a, b and c"."""
    texts = list(map(str, items))
    return f" {conjunction} ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    return f"{capitalised(text)}."
