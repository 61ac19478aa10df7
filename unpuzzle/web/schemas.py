"""The shapes of requests and answers. A request can name no file, program or SAT back end."""

import json
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, create_model

from unpuzzle.core.kind import Kind
from unpuzzle.core.options import Option, Stage
from unpuzzle.core.outcome import Status
from unpuzzle.web.jobs import DEFAULT_SECONDS

MAX_SECONDS = 60


def _as_text(value: Any) -> str:
    try:
        return value if isinstance(value, str) else json.dumps(value)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def one_of(*choices: str) -> Any:
    return Literal[choices]


#: A field's type and default, as `create_model` takes them.
Member = tuple[Any, Any]

Written = Annotated[str | dict[str, Any] | list[Any], AfterValidator(_as_text)]
_Side = Annotated[int, Field(ge=1, le=2000)]

TIME_LIMIT: Member = float, Field(DEFAULT_SECONDS, gt=0, le=MAX_SECONDS, description="In seconds.")


def order_for(kind: Kind[Any, Any]) -> dict[str, Member]:
    return {
        "size": (tuple[_Side, _Side] | None, Field(None, description="[width, height]")),
        "difficulty": (one_of(*kind.advisor.grades) | None, None),
        "seed": (int | None, None),
    }


class _Closed(BaseModel):
    model_config = ConfigDict(extra="forbid")


def puzzle_of(kind: Kind[Any, Any]) -> Member:
    text = "The puzzle itself in any of its forms, as text or JSON."
    return Written, Field(description=text, examples=[kind.example])


def request(
    kind: Kind[Any, Any], verb: str, stages: tuple[Stage, ...], members: dict[str, Member]
) -> type[BaseModel]:
    name = f"{kind.name.title()}{verb.title()}"
    offered: dict[str, Any] = {
        option.name: (_type_of(option) | None, Field(None, description=option.help))
        for option in kind.options_for(*stages)
    }
    options = create_model(f"{name}Options", __base__=_Closed, **offered)
    fields: dict[str, Any] = members | {"options": (options, Field(default_factory=options))}
    return create_model(name, __base__=_Closed, time_limit=TIME_LIMIT, **fields)


def _type_of(option: Option) -> Any:
    if option.reads_file or option.type is Path:
        return list[str]
    if option.type is int:
        return Annotated[int, Field(ge=0, le=2**31 - 1)]
    return one_of(*option.choices) if option.choices else option.type


class _Open(BaseModel):
    """Each kind adds keys of its own, which the manual lists."""

    model_config = ConfigDict(extra="allow")


class Refusal(BaseModel):
    status: Status
    reason: str


class Result(_Open):
    kind: str
    name: str
    engine: str
    status: Status
    seconds: float
    stats: dict[str, float]
    reason: str = ""


class Advice(_Open):
    status: Status
    reason: str


class Judgement(_Open):
    correct: bool
    message: str


class Puzzle(_Open):
    id: str


_Marks = Annotated[
    list[tuple[int, int, str]], Field(description="A player's marks that came with the puzzle.")
]


_Doubts = list[tuple[str, int | tuple[int, int]]]


class Inspection(BaseModel):
    valid: bool
    reason: str = ""
    line: int | None = None
    puzzle: Puzzle | None = None
    forms: dict[str, str] = {}
    notes: list[str] = []
    progress: _Marks = []
    layout: dict[str, Any] = {}
    draft: Puzzle | None = Field(None, description="If it is not valid, but can be mended.")
    doubts: _Doubts = []
    corrections: list[dict[str, Any]] = []


_Crossings = Annotated[
    list[list[tuple[float, float]]],
    Field(description="[row][column]: where lines cross, as shares of the width and the height."),
]


class Reading(BaseModel):
    valid: bool
    reason: str = ""
    puzzle: Puzzle | None = Field(None, description="If it is not valid, the best guess.")
    notes: list[str] = []
    doubts: _Doubts = []
    progress: _Marks = []
    crossings: _Crossings = []
    preview: str = Field("", description="The picture, upright, as a JPEG in base 64.")


class Lines(BaseModel):
    lines: list[str]


class Grids(BaseModel):
    grids: list[_Crossings]


class Comparison(BaseModel):
    trials: list[Result]
    agree: bool
    notes: list[str]


class Receipt(BaseModel):
    id: int


class Imported(BaseModel):
    imported: list[int]


class Entry(BaseModel):
    id: int
    saved_at: str
    kind: str
    name: str
    engine: str
    status: Status
    seconds: float
    solutions: int


class Saved(BaseModel):
    puzzle: Puzzle
    result: Result
    steps: list[list[Any]] = Field(description="For each solution, its steps in order.")


class KindSummary(BaseModel):
    name: str
    summary: str
    example: str
    engines: list[str]
    choices: dict[str, list[str]] = Field(description="For the options that have them.")
    grades: list[str] = Field(description="What `generate` takes as its `difficulty`.")
    methods: dict[str, str] = Field(description="What each engine does.")
    reads_photos: bool
    picture_format: str = Field(description="The best that `picture` can make here.")
    opening: Inspection = Field(description="A first puzzle to play.")
