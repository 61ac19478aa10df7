"""What counts as a letter, and the one spelling in which tiles and words are compared."""

import unicodedata
from typing import NamedTuple

_UNACCENTED = dict.fromkeys(range(0x300, 0x370)) | {ord("ı"): "i"}
_SPELT_OUT = str.maketrans(dict(zip("äöüßåæøœ", "ae oe ue ss aa ae oe oe".split(), strict=True)))  # noqa: SIM905


class Spelling(NamedTuple):
    fold_accents: bool = False
    #: Whether I is the capital of the dotless ı.
    is_turkish: bool = False
    #: Whether ä is written ae, and so on.
    spell_out: bool = False

    def given(self, text: str) -> "Spelling":
        """Turkish, if the text has letters that only it and its kin have."""
        return self._replace(is_turkish=True) if "İ" in text or "ı" in text else self

    def normalised(self, text: str) -> str:
        if self.is_turkish:
            text = text.replace("I", "ı")
        if text.isascii():
            return text.lower()
        # A tile cannot know whether it ends a word.
        text = text.replace("İ", "i").lower().replace("ς", "σ")
        if self.spell_out:
            text = unicodedata.normalize("NFC", text).translate(_SPELT_OUT)
        if self.fold_accents:
            text = unicodedata.normalize("NFD", text).translate(_UNACCENTED)
        return unicodedata.normalize("NFC", text)


def is_mark(character: str) -> bool:
    """Whether it belongs to the letter before it, as the vowel signs of Indian scripts do."""
    return unicodedata.category(character).startswith("M")


def all_letters(text: str) -> bool:
    if text.isascii():
        return text.isalpha()
    return text[0].isalpha() and all(c.isalpha() or is_mark(c) for c in text)


#: The ways to play a list with accents on a board without them, by their flags.
RESPELLINGS = {
    "--fold-accents": Spelling(fold_accents=True),
    "--spell-out": Spelling(spell_out=True),
}


def has_accents(text: str) -> bool:
    """Whether one of those would change this text, which is in lower case."""
    return not text.isascii() and any(s.normalised(text) != text for s in RESPELLINGS.values())
