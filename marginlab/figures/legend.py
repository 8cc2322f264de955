"""Names what is on the plane, in the player's words; as `web/views/legend.js`."""

from math import ceil
from typing import Any

from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from marginlab.analysis.measures import number
from marginlab.figures.pen import LINE, SMALL, shortened
from marginlab.figures.scene import Scene

LONGEST_NAME = 200  # points


def entries(scene: Scene) -> dict[str, Artist]:
    text, palette, subject = scene.text, scene.palette, scene.subject
    found: dict[str, Artist] = {}

    def mark(shape: str, colour: str, **style: Any) -> Line2D:
        return Line2D([], [], marker=shape, color=palette[colour], linestyle="", ms=9, **style)

    def line(colour: str, width: float, **style: Any) -> Line2D:
        return Line2D([], [], color=colour, linewidth=width, **style)

    def add(wanted: object, layer: str, key: str, swatch: Artist, **values: str) -> None:
        if wanted and scene.shows(layer):
            found.setdefault(text(f"player.legend.{key}", **values), swatch)

    swatches = {"+1": mark("o", "positive"), "−1": mark("^", "negative")}
    for name, label in zip(scene.points.classes[::-1], swatches, strict=True):
        named = text("player.legend.class", name=shortened(name, LONGEST_NAME, SMALL), label=label)
        found[named if name else label] = swatches[label]

    band = Patch(facecolor=(palette["accent"], 0.15), edgecolor=palette["accent"], linestyle="--")
    ring, square = (mark(shape, "accent", mfc="none", mew=1.6) for shape in "os")
    thin = line(palette["ink"], 1, alpha=0.35)
    for run in scene.runs:
        learner, kind = run.trace.learner, run.trace.learner.band.kind
        if subject.overlay:
            found[", ".join(filter(None, [run.name, run.settings]))] = line(run.colour, LINE)
            continue
        add(learner.band.is_drawn, "band", f"band_{kind}", band)
        add(True, "rings", f"rings_{kind}", ring)
        capped = learner.band.cap not in (None, float("inf"))
        add(capped, "rings", "capped" if learner.is_online else "bound", square)
        add(learner.is_gaussian, "fan", "fan", thin)
        shade = Patch(color=(palette["positive"], 0.3), linewidth=0)
        add(learner.loss.shape == "logistic", "regions", "probability", shade)

    averaged = any(run.trace.iterates is not None for run in scene.runs)
    add(averaged, "sample", "working", line(palette["ink"], 0.6 * LINE, linestyle="--"))
    ghost = line(palette["ink"], 0.8 * LINE, alpha=0.33)
    add(subject.flipped, "ghost", "original", ghost)
    add(not subject.flipped and not subject.overlay, "ghost", "ghost", ghost)
    add(scene.swept, "sweep", "sweep", thin)
    if scene.reference:
        key = "soft_reference" if scene.reference.margin is None else "reference"
        dotted = line(palette["alert"], 2, linestyle=":")
        add(True, "reference", key, dotted, cost=number(scene.reference.cost))
    return found


def add_legend(figure: Figure, scene: Scene, width: float) -> float:
    """At the foot of the figure, in as few rows as fit in `width`. Returns its height."""
    found = entries(scene)
    for rows in range(1, len(found) + 1):
        legend = figure.legend(
            *(found.values(), found.keys()),
            loc="lower center",
            ncols=ceil(len(found) / rows),
            frameon=False,
            fontsize=SMALL,
            labelcolor=scene.palette["ink"],
            handlelength=1.4,
            handletextpad=0.5,
            columnspacing=1.4,
            borderaxespad=0.3,
        )
        size = legend.get_window_extent()  # in points, as a sheet is laid out at 72 dpi
        if size.width <= width or rows == len(found):
            break
        legend.remove()
    return size.height
