"""A comparison as three plots: cactus, each engine against the baseline, and time against size."""

from itertools import cycle
from typing import Any, BinaryIO

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from unpuzzle.lab.comparison import Comparison
from unpuzzle.lab.summary import BASELINE
from unpuzzle.lab.trial import Trial

Looks = dict[str, dict[str, Any]]

# Okabe and Ito's colours, which stay apart for colour-blind readers; each has its own marker too.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_MARKERS = "os^Dv<>"


def write_plot(comparison: Comparison, stream: BinaryIO, format: str) -> None:
    looks = {
        engine: {"color": colour, "marker": marker, "markersize": 4.5}
        for engine, colour, marker in zip(comparison.engines, cycle(_COLOURS), cycle(_MARKERS))
    }
    with matplotlib.rc_context({"svg.hashsalt": "unpuzzle"}):
        figure = Figure(figsize=(13, 4.4), layout="constrained")
        for axes, draw in zip(figure.subplots(1, 3), (_cactus, _scatter, _by_size), strict=True):
            axes.set_yscale("log")
            axes.axhline(comparison.time_limit, color="grey", linestyle=":", linewidth=1)
            axes.grid(alpha=0.25)
            draw(axes, comparison, looks)
        handles = figure.axes[0].get_lines()[1:]
        labels = [engine.replace("$", r"\$") for engine in looks]
        figure.legend(handles, labels, loc="outside upper center", ncols=len(looks), frameon=False)
        figure.supxlabel("Hollow marks on the dotted limit were not decided.", fontsize=9)
        figure.savefig(stream, format=format, dpi=110)


def _cactus(axes: Axes, comparison: Comparison, looks: Looks) -> None:
    for engine, look in looks.items():
        times = sorted(t.seconds for t in comparison.by_engine(engine) if t.seconds is not None)
        axes.plot(range(1, len(times) + 1), times, linewidth=1, **look)
    axes.locator_params(axis="x", integer=True)
    axes.set(title="Puzzles decided within a time", xlabel="puzzles", ylabel="seconds")


def _scatter(axes: Axes, comparison: Comparison, looks: Looks) -> None:
    reference = BASELINE if BASELINE in looks else comparison.engines[-1]
    theirs = {trial.number: trial for trial in comparison.by_engine(reference)}
    for engine, look in looks.items():
        trials = [
            t for t in comparison.by_engine(engine) if t.number in theirs and engine != reference
        ]
        pairs = [(theirs[trial.number], trial) for trial in trials]
        _marks(axes, [(_time(a), _time(b), a.fate == b.fate == "decided") for a, b in pairs], look)
    span = min(map(_time, comparison.trials)) / 2, comparison.time_limit * 2
    axes.plot(span, span, color="grey", linewidth=1)
    axes.axvline(comparison.time_limit, color="grey", linestyle=":", linewidth=1)
    name = reference.replace("$", r"\$")
    axes.set(xscale="log", xlim=span, ylim=span, xlabel=f"seconds for {name}", ylabel="seconds")
    axes.set_title(f"Below the line is faster than {name}")


def _by_size(axes: Axes, comparison: Comparison, looks: Looks) -> None:
    for engine, look in looks.items():
        trials = comparison.by_engine(engine)
        _marks(axes, [(t.size, _time(t), t.fate == "decided") for t in trials], look)
    sizes = [trial.size for trial in comparison.trials]
    axes.set_xscale("log" if max(sizes) > 10 * min(sizes) else "linear")
    axes.set(title="Time against size", xlabel="cells or holes", ylabel="seconds")


def _time(trial: Trial) -> float:
    return trial.seconds or trial.time_limit


def _marks(axes: Axes, points: list[tuple[float, float, bool]], look: dict[str, Any]) -> None:
    for decided in True, False:
        xs, ys = ([point[axis] for point in points if point[2] == decided] for axis in (0, 1))
        axes.plot(xs, ys, linestyle="", alpha=0.75, fillstyle="full" if decided else "none", **look)
