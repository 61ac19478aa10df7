"""Which kind of puzzle a link is to."""

import re
from itertools import islice

from unpuzzle.base.arguments import typed
from unpuzzle.base.errors import Advised, InputError
from unpuzzle.base.files import Location
from unpuzzle.base.phrases import quoted
from unpuzzle.boards.forms.tatham import kind_played_in
from unpuzzle.models import registry
from unpuzzle.text import links, tatham
from unpuzzle.text.documents import Document, Syntax, documents
from unpuzzle.text.sources import Source, sources_of

_SYNTAX = Syntax(re.compile(links.LINE))


@typed
def identify(text: str) -> str | None:
    """The kind that the first puzzle in `text` says it is, as a link or a save file does.

    It is None if the text does not say. A link that no kind reads raises `InputError`.
    """
    return _kind_in(Source(text=text))


def identify_source(argument: Location) -> str | None:
    """The same for a file, a folder, or the text itself."""
    source = sources_of(argument, _SYNTAX.one_line)[0]
    if source.text is None and not (source.path and source.path.is_file()):
        return None  # A look at a pipe would use it up.
    return None if source.picture() else _kind_in(source)


def _kind_in(source: Source) -> str | None:
    """A title or a table's heading may come before the first link."""
    for document in islice(documents(source.lines(), _SYNTAX), 2):
        if isinstance(document, Document) and (kind := kind_named_by(document)):
            return kind
    return None


def kind_named_by(document: Document) -> str | None:
    address = links.address_in(document)
    if address and not (link := links.Link.of(address)).is_tathams:
        game, kind = link.game, registry.usual_name(link.game)
    elif (shared := tatham.shared_in(document)) and shared.game:
        game, kind = shared.game, kind_played_in(shared.game, shared.parameters)
    else:
        return None
    if kind is None:
        raise InputError(
            Advised(f"there is no solver for {quoted(game)} here", "; `solve kinds` lists them all")
        )
    return kind
