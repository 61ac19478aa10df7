"""How a model's facts are put to a person. A genre has its own way, from its layers."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from unpuzzle.drawing.files import rendered
from unpuzzle.drawing.scene import Scene
from unpuzzle.drawing.style import Style
from unpuzzle.modelling.cnf import Name
from unpuzzle.modelling.model import Model
from unpuzzle.modelling.variables import Integers


class View(NamedTuple):
    """What a piece of advice shows."""

    known: Mapping[Name, bool]
    #: The clues and the places that it speaks of.
    things: Sequence[Any] = ()
    #: The facts that it points at.
    facts: Sequence[Name] = ()


class Presenter:
    """With no page to go by, a variable is called by its word and its key."""

    #: Whether it has a drawing and a scene.
    draws = False

    def __init__(self, model: Model) -> None:
        self._families = dict(model.families)

    def where(self, fact: Name) -> str:
        family = self._families[fact[0]]
        return family.label(fact[:-1] if isinstance(family, Integers) else fact)

    def say(self, fact: Name, value: bool) -> str:
        if isinstance(self._families[fact[0]], Integers):
            return f"{self.where(fact)} is {'not ' * (not value)}{fact[-1]}"
        return f"{self.where(fact)} is {str(value).lower()}"

    def printed(self) -> Iterable[Name]:
        """The facts that the puzzle shows already."""
        return ()

    def drawing(self, view: View, style: Style) -> str:
        raise NotImplementedError

    def scene(self, view: View) -> Scene:
        raise NotImplementedError

    def picture(self, view: View, format: str) -> bytes:
        return rendered(self.scene(view), format)


def presenter_of(model: Model) -> Presenter:
    presenter: Presenter = (model.presenter or Presenter)(model)
    return presenter
