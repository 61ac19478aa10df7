"""What counts as a letter, and the one spelling in which tiles and words are compared."""

import unicodedata


def normalised(text: str, fold_accents: bool = False) -> str:
    if text.isascii():
        return text.lower()
    text = text.lower().replace("ς", "σ")  # A tile cannot know whether it ends a word.
    if fold_accents:
        text = unicodedata.normalize("NFD", text).translate(dict.fromkeys(range(0x300, 0x370)))
    return unicodedata.normalize("NFC", text)


def is_mark(character: str) -> bool:
    """Whether it belongs to the letter before it, as the vowel signs of Indian scripts do."""
    return unicodedata.category(character).startswith("M")


def all_letters(text: str) -> bool:
    if text.isascii():
        return text.isalpha()
    return text[0].isalpha() and all(c.isalpha() or is_mark(c) for c in text)
