"""A comparison as three plots: cactus, each engine against the baseline, and time against size."""

import io
import math
from collections.abc import Sequence
from itertools import cycle
from statistics import median_high
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, NullFormatter

from unpuzzle.base.errors import UsageError, unknown_choice
from unpuzzle.lab.comparison import Comparison
from unpuzzle.lab.summary import BASELINE
from unpuzzle.lab.trial import Trial

Looks = dict[str, dict[str, Any]]

# Okabe and Ito's colours, which stay apart for colour-blind readers; each has its own marker too.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_MARKERS = "os^Dv<>"


class Plot(Figure):
    def content(self, format: str) -> bytes:
        with matplotlib.rc_context({"svg.hashsalt": "unpuzzle", "pdf.fonttype": 42}):
            self.savefig(stream := io.BytesIO(), format=format, dpi=1430 / self.get_figwidth())
        return stream.getvalue()

    def _repr_svg_(self) -> str:
        return self.content("svg").decode()


def figure_of(comparison: Comparison, which: str | None) -> Plot:
    """One plot alone has a slide's shape, and larger type for its size."""
    plots = {"cactus": _cactus, "scatter": _scatter, "size": _by_size}
    if which is not None and which not in [*plots]:
        raise unknown_choice("plot", str(which), plots)
    if not comparison.trials:
        raise UsageError("no run has finished, so there is nothing to plot")
    chosen = [plots[which]] if which else list(plots.values())
    looks: Looks = {
        engine: {"color": colour, "marker": marker, "markersize": 4.5}
        for engine, colour, marker in zip(comparison.engines, cycle(_COLOURS), cycle(_MARKERS))
    }
    figure = Plot(figsize=(6.4, 3.6) if which else (13, 4.4), layout="constrained")
    for axes, draw in zip(figure.subplots(1, len(chosen), squeeze=False)[0], chosen, strict=True):
        axes.set_yscale("log")
        axes.axhline(comparison.time_limit, color="grey", linestyle=":", linewidth=1)
        axes.grid(alpha=0.25)
        draw(axes, comparison, looks)
        _in_seconds(axes.yaxis)
    handles = [Line2D([], [], **look) for look in looks.values()]
    labels = [engine.replace("$", r"\$") for engine in looks]
    figure.legend(handles, labels, loc="outside upper center", ncols=len(looks), frameon=False)
    figure.supxlabel(
        "The dotted line is the time limit. Hollow marks on it were not decided.", fontsize=8
    )
    return figure


def _in_seconds(axis: Axis) -> None:
    axis.set_major_formatter(
        FuncFormatter(lambda s, _: f"{s:g} s" if s >= 1 else f"{s * 1e3:g} ms")
    )
    axis.set_minor_formatter(NullFormatter())


def _cactus(axes: Axes, comparison: Comparison, looks: Looks) -> None:
    for engine, look in looks.items():
        times = sorted(t.seconds for t in comparison.by_engine(engine) if t.seconds is not None)
        axes.plot(range(1, len(times) + 1), times, linewidth=1, **look)
    axes.locator_params(axis="x", integer=True)
    axes.set(title="Puzzles decided within a time", xlabel="puzzles", ylabel="time")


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
    axes.set(xscale="log", xlim=span, ylim=span, xlabel=f"time for {name}", ylabel="time")
    _in_seconds(axes.xaxis)
    axes.set_title(f"Below the line is faster than {name}")


def _by_size(axes: Axes, comparison: Comparison, looks: Looks) -> None:
    for engine, look in looks.items():
        trials = comparison.by_engine(engine)
        points = [(t.size, _time(t), t.fate == "decided") for t in trials]
        _marks(axes, points, look | {"alpha": 0.4, "markersize": 3.5})
        sizes = sorted({size for size, _, _ in points})
        medians = [median_high(y for x, y, _ in points if x == size) for size in sizes]
        axes.plot(
            sizes,
            medians,
            color=look["color"],
            linewidth=1.8,
            marker="_" * (len(sizes) == 1),
            markersize=24,
        )
    labels = {t.size: comparison.kind.dimensions(t.result.puzzle) for t in comparison.trials}
    axes.set_xscale("log")
    axes.set_xticks([], minor=True)
    ticks = _with_room(labels, letters=52 if len(axes.figure.axes) == 1 else 33)
    axes.set_xticks(ticks, [labels[size] for size in ticks])
    axes.set(title="Time against size, with the median", xlabel="size of the puzzle", ylabel="time")


def _with_room(labels: dict[int, str], letters: int) -> list[int]:
    """The sizes whose labels do not touch, on a log axis that is so many letters wide."""
    first, *rest = sorted(labels)
    kept, per_letter = [first], math.log(max(labels) / first) / letters
    for size in rest:
        needed = (len(labels[size]) + len(labels[kept[-1]])) / 2 + 2
        kept += [size] * (math.log(size / kept[-1]) >= needed * per_letter)
    return kept


def _time(trial: Trial) -> float:
    return trial.seconds or trial.time_limit


def _marks(axes: Axes, points: Sequence[tuple[float, float, bool]], look: dict[str, Any]) -> None:
    for decided in True, False:
        xs, ys = ([point[axis] for point in points if point[2] == decided] for axis in (0, 1))
        axes.plot(
            xs, ys, linestyle="", fillstyle="full" if decided else "none", **{"alpha": 0.75, **look}
        )
