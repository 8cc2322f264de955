"""The plane: the points, and one or more models over them; as `web/views/plane.js`."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MultipleLocator

from learners.options import MAX_STEPS
from marginlab.figures import marks, surfaces
from marginlab.figures.levels import Levels, View, straight
from marginlab.figures.pen import CIRCLE, FONT, LINE, SMALL, Pen, dress, number, shortened, wrapped
from marginlab.figures.scene import Run, Scene
from marginlab.figures.vectors import draw_vectors, round_up


class Plane:
    def __init__(self, axes: Axes, scene: Scene, runs: list[Run]) -> None:
        self.scene, self.runs, self.pen = scene, runs, Pen(axes, scene.palette)
        box, size = scene.box, np.array(axes.bbox.size) * 72 / axes.figure.dpi
        scale = float((size / [box.width, box.height]).min())
        self.view = view = View(np.array([box.x, box.y]), size, scale)
        self.radius = marks.point_radius(view, len(scene.points))

        dress(axes, scene.palette)
        axes.set(xlim=(view.low[0], view.high[0]), ylim=(view.low[1], view.high[1]))
        spacing = round_up(3 * FONT / scale)
        ends = np.round(np.concatenate([view.low, view.high]) / spacing) * spacing
        if (longest := max(len(number(end, 7)) for end in ends)) > 5:  # too wide for the margin
            spacing = round_up(0.8 * longest * FONT / scale)
            axes.tick_params("y", labelrotation=90)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MultipleLocator(spacing))
            axis.set_major_formatter(lambda value, _: number(value, 7))

    def name_axes(self, across: bool, up: bool) -> None:
        axes, style = self.pen.axes, {"color": self.scene.palette["ink"], "size": 0.92 * FONT}
        names = [
            shortened(name, room, FONT)
            for name, room in zip(self.scene.points.features, self.view.size, strict=True)
        ]
        axes.tick_params(labelbottom=across, labelleft=up)
        axes.set_xlabel(names[0] * across, style, labelpad=2)
        axes.set_ylabel(names[1] * up, style, labelpad=2)

    def paint(self, step: int) -> None:
        scene, pen, points = self.scene, self.pen, self.scene.points
        models = [Levels(run.trace, run.step_at(step), self.view) for run in self.runs]
        alone = models[0] if len(models) == 1 else None
        if alone:
            self.paint_beneath(alone, step)
        marks.draw_points(pen, points.X, points.y, self.radius)
        if scene.reference:
            best = straight(self.view, scene.reference.weights).edge()
            pen.stroke(best, pen.palette["alert"], 0.7 * LINE, dash=(1, 5))
        for run, levels in zip(self.runs, models, strict=True):
            self.paint_lines(run, levels, step)
        flipped = points.X[[row - 1 for row in scene.subject.flipped]]
        dashed = {"facecolors": "none", "edgecolors": pen.palette["alert"], "linestyles": "--"}
        pen.stamp(CIRCLE, flipped, 3 * self.radius, linewidths=1.6, **dashed)
        if alone and not scene.subject.is_race:
            draw_vectors(pen, scene, alone, is_update(self.runs[0], step))
        if scene.shows("sample"):
            self.paint_sample(step)
        if alone and (note := self.why_no_line(alone)):
            card = {"boxstyle": "round,pad=0.4", "color": pen.palette["paper"], "alpha": 0.9}
            words = wrapped(note, self.view.size[0] - 2.5 * FONT, SMALL)
            style = {"size": SMALL, "ha": "center", "va": "top", "bbox": card}
            pen.write(words, (0.5, 1 - 10 / self.view.size[1]), pen.palette["ink"], **style)

    def paint_beneath(self, levels: Levels, step: int) -> None:
        scene, pen = self.scene, self.pen
        if scene.shows("regions"):
            surfaces.draw_regions(pen, levels)
        if scene.shows("band") and levels.has_line:
            surfaces.draw_band(pen, levels)
        if scene.shows("fan") and levels.trace.learner.is_gaussian:
            surfaces.draw_fan(pen, levels)
        reached = MAX_STEPS if step == scene.steps else step  # at the end, each run is at its own
        others = [Levels(trace, min(reached, trace.steps), self.view) for trace in scene.swept]
        lines = [line for other in others for line in other.scores.edge()]
        pen.stroke(lines, pen.palette["ink"], 0.9, 0.16)
        if scene.shows("slack") and levels.has_line:
            marks.draw_slack(pen, levels)
        if scene.shows("rings") and (levels.has_line or levels.step):
            marks.draw_rings(pen, levels, self.radius)

    def paint_lines(self, run: Run, levels: Levels, step: int) -> None:
        ghost = None
        if original := run.original:
            reached = original.steps if run.finished else min(step, original.steps)
            ghost = Levels(original, reached, self.view)
        elif len(self.runs) == 1 and is_update(run, step):
            ghost = Levels(run.trace, step - 1, self.view)
        if ghost and self.scene.shows("ghost"):
            self.pen.stroke(ghost.scores.edge(), run.colour, 0.8 * LINE, 0.33)
        iterates = run.trace.iterates
        if iterates is not None and run.focus_at(step) and self.scene.shows("sample"):
            working = straight(self.view, iterates[step - 1]).edge()
            self.pen.stroke(working, run.colour, 0.6 * LINE, dash=(9, 5))
        if self.scene.shows("boundary"):
            self.pen.stroke(levels.scores.edge(), run.colour, LINE)

    def paint_sample(self, step: int) -> None:
        pen, palette = self.pen, self.scene.palette
        run = next((run for run in self.runs if not run.finished), self.runs[0])
        if not run.focus_at(step):
            return
        trace, rows = run.trace, run.trace.touched[step - 1]
        colour = "alert" if trace.mistakes[step - 1] else "update"
        if len(self.runs) > 1 or not trace.learner.is_online:
            colour = "ink"
        if len(rows) == 2:
            pen.stroke([trace.X[rows]], palette["ink"], 1.3, dash=(2, 4))
        marks.draw_focus(pen, trace.X[rows], trace.y[rows], self.radius, palette[colour])
        if not self.scene.subject.is_race:
            away = (max(self.radius, 4) * 2.2 + 0.6 * FONT) / self.view.scale
            for name, row in zip("ij" if len(rows) == 2 else "x", rows, strict=True):
                pen.caption(name, trace.X[row] + away, palette["ink"])

    def why_no_line(self, levels: Levels) -> str:
        if levels.w is None or len(sides := set((levels.scores.values >= 0).flat)) > 1:
            return ""
        key = "out_of_view" if levels.has_line else "no_line"
        return self.scene.text(f"player.note.{key}", label="+1" if sides.pop() else "−1")


def is_update(run: Run, step: int) -> bool:
    return bool(run.focus_at(step) and run.trace.updated[step - 1])
