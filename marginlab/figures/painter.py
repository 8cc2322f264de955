"""Paints the shapes of `web/picture/shapes.js` with Matplotlib. It knows nothing about learning."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.patheffects import Normal, withStroke
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, Bbox, TransformedBbox

from marginlab.figures.fonts import FAMILIES, families_for, family_with

Shape = Mapping[str, Any]
Group = Mapping[str, Any]

POINTS_PER_INCH = 72


class Painter:
    """One sheet of paper. Shapes are placed in points from its top left corner."""

    def __init__(self, width: float, height: float, palette: Mapping[str, str]) -> None:
        self.palette = palette
        inches = width / POINTS_PER_INCH, height / POINTS_PER_INCH
        self.figure = Figure(inches, facecolor=palette["paper"])
        self.canvas = FigureCanvasAgg(self.figure)
        self.inches = Affine2D().scale(1, -1).translate(0, height).scale(1 / POINTS_PER_INCH)
        self.place = self.inches + self.figure.dpi_scale_trans

    def add(self, groups: Sequence[Group]) -> list[Artist]:
        """Over all that is there."""
        return [self.figure.add_artist(artist) for artist in self.artists(groups)]

    def artists(self, groups: Sequence[Group]) -> Iterator[Artist]:
        makers = {
            "fill": self.patch,
            "line": self.patch,
            "markers": self.markers,
            "label": self.text,
        }
        for group in groups:
            for shape in group["shapes"]:
                if shape.get("paths") or (shape.get("at") and shape.get("text", True)):
                    opacity = shape.get("opacity", 1) * group.get("opacity", 1)
                    artist = makers[shape["kind"]]({**shape, "opacity": opacity})
                    artist.set(figure=self.figure, zorder=1)
                    if clip := group.get("clip"):
                        artist.set_clip_box(self.box_of(clip))
                    yield artist

    def box_of(self, area: Mapping[str, float]) -> TransformedBbox:
        """It is given upright, since SVG draws nothing in a box of negative height."""
        corners = [[area["left"], area["bottom"]], [area["right"], area["top"]]]
        return TransformedBbox(Bbox(self.inches.transform(corners)), self.figure.dpi_scale_trans)

    def ink(self, shape: Shape, filled: bool) -> dict[str, Any]:
        colour = self.palette[shape["colour"]], shape.get("opacity", 1)
        if filled:
            return {"facecolor": colour, "edgecolor": "none", "linewidth": 0}
        width = shape.get("width", 1)
        dashes = [length / width for length in shape.get("dash", [])]
        stroke = {"linestyle": (0, dashes) if dashes else "-", "capstyle": "round"}
        return {"facecolor": "none", "edgecolor": colour, "linewidth": width} | stroke

    def patch(self, shape: Shape) -> Artist:
        filled = shape["kind"] == "fill"
        path = Path.make_compound_path(*(path_of(each, filled) for each in shape["paths"]))
        style = self.ink(shape, filled) | {"joinstyle": "round", "snap": False}
        return PathPatch(path, transform=self.place, **style)

    def markers(self, shape: Shape) -> Artist:
        glyph = path_of(shape["glyph"], closed=True) if shape["glyph"] else Path.unit_circle()
        style = self.ink(shape, filled="width" not in shape)
        if shape.get("rim"):
            style |= {"edgecolor": self.palette["paper"], "linewidth": 0.6}
        return PathCollection(
            [glyph.transformed(Affine2D().scale(1, -1))],
            [shape["radius"] ** 2],
            offsets=pairs(shape["at"]),
            offset_transform=self.place,
            transform=Affine2D(),
            **style,
        )

    def text(self, shape: Shape) -> Artist:
        (x, y), words, size = shape["at"], shape["text"], shape["size"]
        text = Text(x, y, words, color=self.palette[shape["colour"]], transform=self.place)
        baseline = shape.get("baseline", "middle").replace("middle", "center_baseline")
        text.set(size=size, ha=shape.get("align", "center"), va=baseline, rotation_mode="anchor")
        text.set_rotation(90 * shape.get("upright", 0))
        text.set_fontfamily(families := families_for(words))
        if shape.get("bold") and all(family_with(each) == FAMILIES[0] for each in words):
            text.set(family=FAMILIES[0], weight="bold")  # Our other font has no bold.
        if shape.get("halo"):
            text.set_path_effects([withStroke(linewidth=3, foreground=self.palette["paper"])])
        elif families != FAMILIES:  # A system's font may be of a kind that a PDF cannot embed.
            text.set_path_effects([Normal()])
        if room := shape.get("room"):
            font = text.get_fontproperties()
            width, _, _ = text_to_path.get_text_width_height_descent(words, font, ismath=False)
            text.set_fontsize(size * room / max(room, width))
        return text


def pairs(flat: Sequence[float]) -> np.ndarray:
    return np.array(flat, dtype=float).reshape(-1, 2)


def path_of(flat: Sequence[float], closed: bool) -> Path:
    return Path(pairs([*flat, *flat[: 2 * closed]]), closed=closed)
