"""What a notebook user meets: short reprs, pictures, frames, and clear errors."""

import inspect
from xml.etree import ElementTree

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient

import unpuzzle
from tests.support import ROOT

SMALL = {"traintracks": "42-1420-2221-33SW", "pegs": "cross", "boggle": "arm/bes/nim"}


def test_the_notebook_is_stored_bare_and_runs(tmp_path):
    notebook = nbformat.read(ROOT / "docs/tour.ipynb", 4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs or cell.execution_count for cell in cells)
    NotebookClient(notebook, timeout=300).execute(cwd=tmp_path)
    for cell in cells:
        assert {"text/html", "image/svg+xml"} & cell.outputs[-1].data.keys(), cell.source


@pytest.mark.parametrize("kind", SMALL)
def test_everything_has_a_short_repr_and_a_picture_or_a_table(kind):
    puzzle = unpuzzle.parse(kind, SMALL[kind])
    result, comparison = unpuzzle.solve(puzzle), unpuzzle.compare(puzzle, "dfs")
    shown = [puzzle, result, result.solution, unpuzzle.hint(puzzle), comparison]
    shown += [unpuzzle.to_model(puzzle)] if kind == "traintracks" else []
    for each in *shown, comparison.trials[0], unpuzzle.check(puzzle, result):
        assert len(repr(each)) < 130
    for each in shown:
        markup = getattr(each, "_repr_svg_", None) or each._repr_html_
        assert markup().startswith("<")
    assert ElementTree.fromstring(puzzle._repr_svg_()).tag.endswith("svg")
    assert unpuzzle.to_frame([result, result])["status"].tolist() == ["solved"] * 2
    assert unpuzzle.to_frame(comparison)["seconds"].tolist() == [comparison.trials[0].seconds]


def test_a_name_stays_text_in_a_table():
    model = unpuzzle.Model()
    with model.rule("<script>"):
        model.clause(model.variables("x", [0])[0])
    assert "<script>" not in model._repr_html_()


def test_a_size_is_taken_as_on_the_command_line():
    def sizes(size):
        return [puzzle.dimensions for puzzle in unpuzzle.generate("boggle", size=size)]

    assert sizes(3) == sizes("3") == sizes(np.int64(3)) == sizes([3, 3]) == ["3×3"]
    assert sizes("3x2, 4") == sizes([(3, 2), "4"]) == ["3×2", "4×4"]


def right_arguments(folder):
    puzzle = unpuzzle.parse("traintracks", SMALL["traintracks"])
    result = unpuzzle.solve(puzzle, unique=True)
    return {
        "kind": "traintracks",
        **dict.fromkeys(["text", "source", "model", "answer"], SMALL["traintracks"]),
        **dict.fromkeys(["puzzle", "subject"], puzzle),
        **dict.fromkeys(["result", "solution", "found"], result),
        "puzzles": [puzzle],
        "comparison": unpuzzle.compare(puzzle, "dfs"),
        "path": folder / "file.svg",
        "to": "json",
        "graph": None,
    }


def test_a_wrong_type_for_any_argument_is_a_usage_error(tmp_path):
    right = right_arguments(tmp_path)
    for function in filter(inspect.isfunction, (getattr(unpuzzle, n) for n in unpuzzle.__all__)):
        parameters = inspect.signature(function).parameters.values()
        needed = {p.name: right[p.name] for p in parameters if p.name in right}
        for parameter in (p for p in parameters if "VAR" not in p.kind.name):
            for wrong in object(), 2.5j, b"8", [object()]:
                with pytest.raises(unpuzzle.UsageError):
                    function(**needed | {parameter.name: wrong})


@pytest.mark.parametrize("kind", SMALL)
def test_a_wrong_type_for_any_option_is_a_usage_error(kind):
    puzzle = unpuzzle.parse(kind, SMALL[kind])
    result = unpuzzle.solve(puzzle)
    calls = {
        "read": lambda **options: unpuzzle.parse(kind, SMALL[kind], **options),
        "solve": lambda **options: unpuzzle.solve(puzzle, **options),
        "show": result.draw,
        "export": lambda **options: unpuzzle.export(puzzle, **options),
        "hint": lambda **options: unpuzzle.hint(puzzle, **options),
        "generate": lambda **options: unpuzzle.generate(kind, **options),
    }
    for option in result.kind.options:
        for wrong in object(), 2.5, *["3"] * (option.type in (int, bool)):
            with pytest.raises(unpuzzle.UsageError, match=option.name):
                calls[option.stage](**{option.name: wrong})


def test_a_model_and_a_database_refuse_wrong_types(tmp_path):
    model, history = unpuzzle.Model(), unpuzzle.History(tmp_path / "db")
    x = model.variables("x", range(3))
    for call in [
        lambda: model.variables(3, [0]),
        lambda: model.variables("y", 3),
        lambda: model.count(x[0], 1),
        lambda: model.at_most(x.values(), "1"),
        lambda: model.one_loop(3),
        lambda: history.get("1"),
        lambda: history.delete(1, "2"),
        lambda: history.save(model),
        lambda: unpuzzle.History(3),
        lambda: unpuzzle.load_all("pegs", "english", 3),
    ]:
        with pytest.raises(unpuzzle.UsageError):
            call()
