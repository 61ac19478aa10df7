"""A genre: its layers and its rules, and the model that they make of a board."""

import inspect
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path

from unpuzzle.base.errors import GaveUp, InputError, UnpuzzleError, UsageError
from unpuzzle.base.phrases import sentence
from unpuzzle.boards.board import Board
from unpuzzle.boards.layers import Layers
from unpuzzle.core.lazy import Lazy
from unpuzzle.genre.recipe import Recipe
from unpuzzle.modelling.cnf import Name
from unpuzzle.modelling.model import Model
from unpuzzle.modelling.values import Answer
from unpuzzle.reasoning.check import broken_rule


@dataclass
class Genre:
    name: str
    summary: str
    example: str
    layers: Layers
    #: (board, model, the variables of each answer layer)
    rules: Callable[..., None]
    #: The rules as a player is told them.
    prose: str = ""
    #: Other names by which people know it.
    aliases: Sequence[str] = ()
    #: What puzz.link calls it, the usual name first.
    link: Sequence[str] = ()
    #: The flags of a link that change only how it is drawn. Any other is a variant, and refused.
    link_flags: str = ""
    #: Or a function that gives it, so that it is loaded only when it is needed.
    setting: Recipe | Callable[[], Recipe] = field(default_factory=Recipe)
    _latest: Model | None = None

    def bare(self, name: str, height: int = 0, width: int = 0) -> Board:
        return Board(height, width, self.name, name=name)

    def layers_of(self, board: Board) -> Layers:
        return self.layers

    def layers_of_any(self) -> Layers:
        """For a drawing, whose board is not known yet."""
        return self.layers

    @cached_property
    def recipe(self) -> Recipe:
        return self.setting() if callable(self.setting) else self.setting

    def answers(self, board: Board) -> Model:
        """What a generator samples from."""
        recipe = self.recipe
        model = self.model(board) if recipe.needs_no_clues else Model(board)
        for layer in () if recipe.needs_no_clues else self.layers.answers:
            layer.variables(board, model)
        if recipe.handsome:
            with slips_placed(recipe.handsome, f"{self.name}'s recipe fail"):
                recipe.handsome(
                    board, model, *(model[a.word] for a in self.layers_of(board).answers)
                )
        return model

    def model(self, board: Board) -> Model:
        model = Model(board)
        model.describe = partial(self.layers.describe, board)
        with slips_placed(
            self.rules, f"{self.name} fail on this {board.width}x{board.height} grid"
        ):
            self.rules(board, model, *(a.variables(board, model) for a in self.layers.answers))
        self._latest = model.copy()
        model.presenter = partial(Lazy("unpuzzle.genre.presenter:OnBoard"), self.layers_of(board))
        return model

    def as_built(self, board: Board) -> Model:
        """Checking follows a solve, and need not build its model again."""
        latest = self._latest
        return latest if latest and latest.puzzle is board else self.model(board)

    def check(self, board: Board, answer: Answer) -> str | None:
        def where(fact: Name) -> str | None:
            layer = self.layers_of(board).owner(fact)
            return layer.where(board, fact) if layer and len(fact) == layer.arity else None

        return broken_rule(self.as_built(board), answer, where)

    def rules_in_words(self, board: Board) -> str:
        sentences = map(sentence, self.as_built(board).rules)
        return self.prose or " ".join(sentences)


@contextmanager
def slips_placed(rules: Callable[..., None], what: str) -> Iterator[None]:
    """A mistake in someone's rules is theirs to mend, so it is placed in their file."""
    try:
        yield
    except (InputError, GaveUp, MemoryError):
        raise
    except Exception as error:  # Someone else's code may fail in any way.
        frames = traceback.extract_tb(error.__traceback__)
        theirs = getattr(getattr(inspect.unwrap(rules), "__code__", None), "co_filename", None)
        frame = next((f for f in reversed(frames) if f.filename == theirs), frames[-1])
        cause = error if isinstance(error, UnpuzzleError) else repr(error)
        at = f", at {Path(frame.filename).name}, line {frame.lineno}" * (frame.filename == theirs)
        raise UsageError(f"the rules of {what}{at}: {cause}") from error
