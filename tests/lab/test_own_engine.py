"""A user's function as an engine, an interrupted comparison, and the plots."""

from itertools import pairwise

import pytest

import unpuzzle
from benchmarks.sparse_tracks import sparse_puzzle

SMALL = unpuzzle.parse("traintracks", "42-1420-2221-33SW")


def test_each_answer_of_a_function_is_checked_and_its_time_is_bounded():
    def for_ever(puzzle):
        while True:
            pass

    rows = unpuzzle.solve(SMALL).solution.rows
    engines = {
        "right": lambda puzzle: rows,
        "wrong": lambda puzzle: rows[::-1],
        "nonsense": lambda puzzle: 42,
        "fails": lambda puzzle: 1 / 0,
        "slow": for_ever,
    }
    comparison = unpuzzle.compare(SMALL, engines, time_limit=0.2)
    fates = [trial.fate for trial in comparison.trials]
    assert fates == ["decided", "wrong", "wrong", "crash", "timeout"]
    assert "ZeroDivisionError" in comparison.trials[3].result.reason


def test_a_function_that_finds_too_little_is_caught():
    assert unpuzzle.compare(SMALL, ["dfs", lambda puzzle: None]).disagreements
    board = unpuzzle.parse("boggle", "arm/bes", words=["arm", "bear"])
    engines = {"all": lambda _: {"arm", "bear"}, "some": lambda _: ["arm"]}
    assert [trial.fate for trial in unpuzzle.compare(board, engines).trials] == ["decided", "wrong"]


def test_an_interrupted_comparison_keeps_its_rows():
    def interrupt(trial):
        if trial.number:
            raise KeyboardInterrupt

    with pytest.warns(UserWarning, match="after 2 rows"):
        comparison = unpuzzle.compare([SMALL] * 5, "dfs", on_trial=interrupt)
    assert (comparison.interrupted, len(unpuzzle.to_frame(comparison))) == (True, 2)


@pytest.mark.parametrize("which", ["size", None])
def test_the_size_plot_names_its_sizes_without_overprinting(which):
    puzzles = [sparse_puzzle(side, 0) for side in range(5, 31)]
    figure = unpuzzle.compare(puzzles, {"none": lambda _: None}).plot(which)
    figure.draw_without_rendering()
    labels = figure.axes[-1].get_xticklabels(which="both")
    assert labels[0].get_text() == "5×5"
    assert not any(a.overlaps(b) for a, b in pairwise(each.get_window_extent() for each in labels))
    assert len(figure.axes) == (1 if which else 3)
