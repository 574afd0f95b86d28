"""Plots as SVG, with one panel a corpus."""

import io
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..grammar.distributions import CONDITIONS

# Okabe and Ito's colours, which colour-blind readers can tell apart. A condition keeps its colour in every plot.
_COLOURS = ("#000000", "#E69F00", "#56B4E9", "#009E73", "#D55E00", "#CC79A7", "#0072B2", "#999999")
_MARKERS = "osv^DPX*"
_COLUMNS = 3
_STYLE: Any = {
    "svg.fonttype": "none",  # The browser draws the text, in any script.
    "svg.hashsalt": "slotscribe",  # The same plot is the same file.
    "text.parse_math": False,
    "text.usetex": False,
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
}


class Point(NamedTuple):
    x: int
    y: float
    margin: float | None = None


@dataclass(frozen=True)
class Plot:
    """`panels` holds the named series of each corpus. They are lines on a logarithmic axis, or bars."""

    panels: Mapping[str, Mapping[str, Sequence[Point]]]
    x_label: str
    y_label: str
    bar_names: Sequence[str] = ()
    """For bars: what x = 0, 1 and so on stand for."""

    def svg(self) -> str:
        from matplotlib import rc_context
        from matplotlib.figure import Figure

        names = list(dict.fromkeys(name for series in self.panels.values() for name in series))
        order = (
            [*CONDITIONS, *(name for name in names if name not in CONDITIONS)] if set(names) & {*CONDITIONS} else names
        )
        columns, rows = min(len(self.panels), _COLUMNS), -(-len(self.panels) // _COLUMNS)
        with rc_context(_STYLE), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
            figure = Figure(
                figsize=(max(3.6 * columns, 6.5), (3 if columns > 1 else 3.8) * rows + 0.5), layout="constrained"
            )
            drawn: dict[str, Any] = {}
            for number, (title, series) in enumerate(self.panels.items(), 1):
                axes = figure.add_subplot(rows, columns, number, xlabel=self.x_label, ylabel=self.y_label)
                axes.set_title("".join(filter(str.isprintable, title))[:40])
                axes.grid(axis="y", color="#e5e5e5")
                axes.set_axisbelow(True)
                draw = self._bars if self.bar_names else self._lines
                drawn |= draw(axes, series, {name: order.index(name) % len(_COLOURS) for name in series})
            if len(drawn) > 1:
                figure.legend(
                    drawn.values(), drawn, loc="outside lower center", ncols=min(columns + 2, 4), frameon=False
                )
            text = io.StringIO()
            figure.savefig(text, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
        return "<svg" + text.getvalue().partition("<svg")[2]

    def _lines(self, axes: Any, series: Mapping[str, Sequence[Point]], styles: dict[str, int]) -> dict[str, Any]:
        drawn = {}
        for number, (name, points) in enumerate(series.items()):
            # A little apart, so that the intervals do not hide each other.
            shift, colour = 1.03 ** (number - (len(series) - 1) / 2), _COLOURS[styles[name]]
            xs, ys = [point.x * shift for point in points], [point.y for point in points]
            [drawn[name]] = axes.plot(
                xs, ys, color=colour, marker=_MARKERS[styles[name]], markersize=3.5, linewidth=1.1
            )
            for x, (_, y, margin) in zip(xs, points, strict=True):
                if margin is not None:
                    axes.vlines(x, y - margin, y + margin, color=colour, linewidth=0.8, alpha=0.6)
        axes.set(xscale="log", ylim=(0, 100))
        ticks = sorted({point.x for points in series.values() for point in points})
        ticks = [x for x, after in zip(ticks, [*ticks[1:], float("inf")], strict=True) if after > 1.7 * x]
        axes.set_xticks(ticks, map(str, ticks))
        axes.minorticks_off()
        return drawn

    def _bars(self, axes: Any, series: Mapping[str, Sequence[Point]], styles: dict[str, int]) -> dict[str, Any]:
        drawn, width = {}, 0.8 / len(series)
        for number, (name, points) in enumerate(series.items()):
            xs = [point.x - 0.4 + (number + 0.5) * width for point in points]
            colour = _COLOURS[styles[name] if len(series) > 1 else -2]
            drawn[name] = axes.bar(xs, [point.y for point in points], width, color=colour)
        axes.set_xticks(range(len(self.bar_names)), self.bar_names)
        axes.set_ylim(0, 100)
        return drawn
