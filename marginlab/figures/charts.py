"""Loss and error against the step; as `web/views/curves.js`."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from learners.geometry import Floats
from marginlab.analysis.measures import number, percent
from marginlab.figures.pen import CIRCLE, SMALL, Pen, dress
from marginlab.figures.scene import Scene


@dataclass(frozen=True)
class Series:
    line: Floats  # rows of step and value
    colour: str
    name: str | None = None  # if there is one, even "", the present value is written out


@dataclass(frozen=True)
class Plot:
    title: str
    series: list[Series]
    format: Callable[[float], str]
    top: float | None = None


def plots_of(scene: Scene) -> list[Plot]:
    words, names = scene.text.section("player.curve"), scene.text.section("player.measure")

    def series(slot: int, curve: str, colour: str, name: str | None = None) -> list[Series]:
        curves = scene.curves[slot]
        if curve not in curves.series:
            return []
        line = np.column_stack([curves.steps, curves[curve]])
        if scene.runs[slot].finished:  # a level line at its final value
            line = np.array([[0, line[-1, 1]], [scene.steps, line[-1, 1]]])
        return [Series(line, scene.palette[colour], name)]

    if scene.subject.is_race:
        slots = range(len(scene.runs))
        plots = [
            Plot(names[key], [one for k in slots for one in series(k, key, f"run{k}")], percent)
            for key in ("error", "held_out")
        ]
        return [plot for plot in plots if plot.series]
    losses = series(0, "objective", "accent", "") + series(0, "dual", "update", words["dual"])
    errors = series(0, "error", "alert", "") + series(0, "held_out", "muted", words["held_out"])
    loss = Plot(words["objective"], losses, number)
    if not scene.live[0].learner.is_online:  # the primal starts far above where it ends
        top = 3 * np.nan_to_num([each.line[-1, 1] for each in losses]).max()
        loss = Plot(words["primal"], losses, number, top if top > 0 else None)
    return [loss, Plot(names["error"], errors, percent)]


class Chart:
    """The whole run is drawn faintly, and the part that has happened in full."""

    def __init__(self, axes: Axes, scene: Scene, plot: Plot) -> None:
        self.plot, self.pen = plot, Pen(axes, scene.palette)
        dress(axes, scene.palette)
        for series in plot.series:
            axes.plot(*series.line.T, color=series.colour, alpha=0.3, linewidth=1.6)
        top = plot.top or axes.get_ylim()[1]
        axes.set(xlim=(0, scene.steps), ylim=(-0.03 * top, top))
        axes.xaxis.set_major_locator(MaxNLocator(3, integer=True, steps=[1, 2, 5, 10]))
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.yaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(lambda value, _: plot.format(value))
        axes.set_title(plot.title, loc="left", color=scene.palette["ink"], size=SMALL, pad=6)

    def paint(self, step: int) -> None:
        pen, readings = self.pen, []
        cursor = np.array([[step, height] for height in pen.axes.get_ylim()])
        pen.stroke([cursor], pen.palette["ink"], 1)
        for series in self.plot.series[::-1]:
            past = series.line[series.line[:, 0] <= step]
            now = np.array([[step, value := past[-1, 1]]])
            pen.stroke([np.vstack([past, now])], series.colour, 1.8)
            if np.isfinite(value):
                pen.stamp(CIRCLE, now, 3.5, facecolors=series.colour, linewidths=0)
                if series.name is not None:
                    readings.append((f"{series.name} {self.plot.format(value)}", series.colour))
        # The main reading ends the title's line, and a second one sits in the corner below it.
        card = {"color": pen.palette["paper"], "pad": 1}
        for (words, colour), height in zip(readings[::-1], (1.05, 0.86), strict=False):
            pen.write(words, (0.99, height), colour, size=SMALL, ha="right", bbox=card)
