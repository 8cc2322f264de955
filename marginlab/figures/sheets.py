"""Where things go on a figure: one step with its curves, or several steps side by side."""

from collections.abc import Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import offset_copy

from marginlab.figures.charts import Chart, plots_of
from marginlab.figures.legend import add_legend
from marginlab.figures.pen import FONT, SMALL, ems, shortened
from marginlab.figures.plane import Plane
from marginlab.figures.scene import Run, Scene

# In points.
LARGE, MEDIUM, LITTLE = (430, 350), (290, 250), (240, 210)  # planes
LEFT, RIGHT, GAP = 62, 28, 14
HEADING, TITLE, FOOT = 32, 24, 42
CHART, CHART_TICKS = 205, 60


class Sheet:
    """A grid of planes, each under an optional title, between a heading and the legend."""

    def __init__(
        self,
        scene: Scene,
        shape: tuple[int, int],
        cell: tuple[int, int],
        titled: bool,
        aside: float = 0,
    ) -> None:
        self.scene, (self.rows, self.columns), self.cell = scene, shape, cell
        self.pitch = cell[1] + TITLE * titled
        self.width = LEFT + self.columns * (cell[0] + GAP) - GAP + aside + RIGHT
        self.figure = Figure(dpi=72, facecolor=scene.palette["paper"])
        self.canvas = FigureCanvasAgg(self.figure)
        self.floor = add_legend(self.figure, scene, self.width - GAP) + FOOT
        self.height = round(self.floor + self.rows * self.pitch + HEADING)
        self.figure.set_size_inches(self.width / 72, self.height / 72)

    def axes(self, left: float, bottom: float, width: float, height: float) -> Axes:
        across, up = self.width, self.height
        return self.figure.add_axes((left / across, bottom / up, width / across, height / up))

    def plane(self, index: int, count: int, runs: list[Run]) -> Plane:
        row, column = divmod(index, self.columns)
        left = LEFT + column * (self.cell[0] + GAP)
        axes = self.axes(left, self.floor + (self.rows - 1 - row) * self.pitch, *self.cell)
        plane = Plane(axes, self.scene, runs)
        plane.name_axes(across=index + self.columns >= count, up=column == 0)
        return plane

    def entitle(self, plane: Plane, words: str, colour: str) -> None:
        fitted = shortened(words, self.cell[0], SMALL)
        plane.pen.axes.set_title(fitted, loc="left", color=colour, size=SMALL, pad=5)

    def head(self, spare: float = 0) -> None:
        """The learner and its settings; `spare` is kept free on the right."""
        runs, palette = self.scene.runs, self.scene.palette
        name = " · ".join(run.name for run in runs)
        room = self.width - LEFT - RIGHT - spare
        at = LEFT / self.width, 1 - (HEADING - 10) / self.height
        name = shortened(name, room, 1.1 * FONT)
        heading = self.figure.text(*at, name, color=palette["ink"], size=1.1 * FONT)
        if len(runs) == 1:
            used = heading.get_window_extent().width + GAP / 2
            beside = offset_copy(self.figure.transFigure, self.figure, used, units="points")
            settings = shortened(runs[0].settings, room - used, SMALL)
            self.figure.text(*at, settings, color=palette["muted"], size=SMALL, transform=beside)


def described(run: Run) -> str:
    return f"{run.name}  {run.settings}"


class StepSheet(Sheet):
    """One step. `paint` moves it to another, and leaves the axes and the legend as they are."""

    def __init__(self, scene: Scene) -> None:
        count, plots = len(scene.planes), plots_of(scene) if scene.subject.curves else []
        shape, cell = (2, 2) if count == 4 else (1, count), LARGE if count == 1 else MEDIUM
        super().__init__(scene, shape, cell, count > 1, (CHART_TICKS + CHART) * bool(plots))
        self.parts: list[Plane | Chart] = []
        for index, runs in enumerate(scene.planes):
            self.parts.append(plane := self.plane(index, count, runs))
            if count > 1:
                self.entitle(plane, described(runs[0]), runs[0].colour)

        pitch = (self.rows * self.pitch + TITLE) / max(1, len(plots))
        for row, plot in enumerate(plots[::-1]):
            left, bottom = self.width - RIGHT - CHART, self.floor + row * pitch
            axes = self.axes(left, bottom, CHART, pitch - 2 * TITLE)
            self.parts.append(Chart(axes, scene, plot))
            if row == 0:
                label = scene.text("export.step_axis")
                axes.set_xlabel(label, color=scene.palette["ink"], size=0.92 * FONT, labelpad=2)

        # Without the curves' width to spare, the step goes under the plane instead.
        is_narrow = count == 1 and not plots
        self.head(spare=0 if is_narrow else ems(scene.position(scene.steps)) * SMALL + GAP)
        height = self.floor - FOOT + 10 if is_narrow else self.height - HEADING + 10
        at = 1 - RIGHT / self.width, height / self.height
        self.position = self.figure.text(*at, "", color=scene.palette["muted"], size=SMALL)
        self.position.set_horizontalalignment("right")

    def paint(self, step: int) -> list[Artist]:
        """Returns what differs from step to step, in drawing order."""
        self.position.set_text(self.scene.position(step))
        for part in self.parts:
            part.pen.erase()
            part.paint(step)
        return [self.position, *(artist for part in self.parts for artist in part.pen.artists)]


class Filmstrip(Sheet):
    """The telling steps in reading order; learners side by side get a row each."""

    def __init__(self, scene: Scene) -> None:
        self.steps = scene.telling_steps(8 if len(scene.planes) == 1 else 5)
        count = len(self.steps)
        rows = 2 if len(scene.planes) == 1 and count > 4 else 1
        shape = rows * len(scene.planes), -(-count // rows)
        super().__init__(scene, shape, LITTLE, titled=True)
        self.head()

    @property
    def frames(self) -> Sequence[tuple[int, tuple[list[Run], int]]]:
        return list(enumerate((runs, step) for runs in self.scene.planes for step in self.steps))

    def paint(self, index: int, runs: list[Run], step: int) -> None:
        scene, plane = self.scene, self.plane(index, len(self.frames), runs)
        if len(scene.planes) == 1:
            self.entitle(plane, scene.position(step), scene.palette["ink"])
        else:
            first, where = step == 0, scene.text("player.curve.at", step=step)
            self.entitle(plane, described(runs[0]) if first else where, runs[0].colour)
        plane.paint(step)
