"""What a type checker cannot see in a kind's record: its lazy functions, and its options."""

import dataclasses
import inspect
from collections.abc import Mapping

import pytest

from unpuzzle.core.lazy import Lazy, loaded
from unpuzzle.models import registry

pytestmark = pytest.mark.parametrize("name", ["traintracks", "pegs", "boggle"])


def lazy_functions(value):
    if isinstance(value, Lazy):
        yield value
    elif dataclasses.is_dataclass(value) or isinstance(value, Mapping):
        for member in (value if isinstance(value, Mapping) else vars(value)).values():
            yield from lazy_functions(member)


def test_every_lazy_function_is_there(name):
    kind = dataclasses.replace(registry.find(name), photos=None)  # They need optional libraries.
    assert {callable(loaded(function)) for function in lazy_functions(kind)} == {True}


def test_each_function_takes_the_options_of_its_stage(name):
    kind = registry.find(name)
    calls = [
        ("solve", kind.solve, "puzzle search run"),
        ("show", kind.draw_result, "result style"),
        ("show", kind.solution_json, "result"),
        ("show", kind.pictures.sheet, "result"),
        ("export", kind.cnf.encode, "puzzle"),
        ("hint", kind.advisor.hints, "puzzle run"),
        ("generate", kind.setter.generate, "order run"),
        ("generate", kind.setter.signature, "puzzle"),
    ]
    for stage, function, arguments in calls:
        if function:
            options = {option.name: None for option in kind.options_for(stage)}
            inspect.signature(loaded(function)).bind(*arguments.split(), **options)
