"""The few strokes that every figure is made of. Sizes are in points, and match the player's."""

import textwrap
from collections.abc import Sequence
from typing import Any
from unicodedata import east_asian_width

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

from learners.geometry import Floats
from marginlab.analysis.measures import number as number

FONT = 14
SMALL = 0.82 * FONT
LINE = FONT / 5

CIRCLE = Path.unit_circle()
SQUARE = Path.unit_rectangle().transformed(Affine2D().translate(-0.5, -0.5).scale(1.7))
TRIANGLE = Path([(0, 1.3), (1.17, -0.78), (-1.17, -0.78), (0, 1.3)], closed=True)


class Pen:
    """Draws on one axes, later marks over earlier ones, and can take back all that it drew."""

    def __init__(self, axes: Axes, palette: dict[str, str]) -> None:
        self.axes, self.palette = axes, palette
        self.artists: list[Artist] = []

    def add(self, artist: Artist) -> None:
        artist.set_zorder(3)
        self.artists.append(self.axes.add_artist(artist))

    def erase(self) -> None:
        while self.artists:
            self.artists.pop().remove()

    def fill(self, paths: Sequence[Path], colour: str, opacity: float = 1) -> None:
        self.add(PathCollection(paths, facecolors=[(colour, opacity)], linewidths=0))

    def stroke(
        self,
        lines: Sequence[Floats],
        colour: str,
        width: float,
        opacity: float = 1,
        dash: tuple[float, float] | None = None,
    ) -> None:
        if not len(lines):
            return
        gap = np.full((1, 2), np.nan)
        across, up = np.vstack([part for line in lines for part in (line, gap)]).T
        line = Line2D(across, up, color=colour, alpha=opacity, linewidth=width)
        line.set(solid_capstyle="round", dash_capstyle="round")
        if dash:
            line.set_dashes([length / width for length in dash])
        self.add(line)

    def stamp(self, shape: Path, centres: Floats, radii: Floats | float, **style: Any) -> None:
        """One shape at each centre. A shape is drawn around (0, 0), for a radius of 1."""
        if len(centres):
            stamps = PathCollection([shape], np.atleast_1d(radii) ** 2, offsets=centres, **style)
            stamps.set(offset_transform=self.axes.transData, transform=Affine2D())
            self.add(stamps)

    def write(self, words: str, at: Sequence[float] | Floats, colour: str, **style: Any) -> None:
        """`at` is in shares of the axes, unless the style has another transform."""
        text = Text(at[0], at[1], words, color=colour, size=FONT, transform=self.axes.transAxes)
        text.set(**{"clip_on": False} | style)
        self.add(text)

    def haloed(self, words: str, at: Floats, colour: str, **style: Any) -> None:
        """With a halo, so that it stays readable over points and lines."""
        halo = [withStroke(linewidth=3, foreground=self.palette["paper"])]
        self.write(words, at, colour, path_effects=halo, **style)

    def caption(self, words: str, at: Floats, colour: str) -> None:
        style = {"ha": "center", "va": "center"}
        style |= {"family": "DejaVu Sans", "weight": "bold"}  # the Japanese font has no bold
        self.haloed(words, at, colour, transform=self.axes.transData, clip_on=True, **style)


def ems(words: str) -> float:
    """Roughly how wide text is; a Japanese character is about twice as wide as a Latin one."""
    return sum(1 if east_asian_width(letter) in "WF" else 0.58 for letter in words)


def wrapped(words: str, width: float, size: float) -> str:
    """Matplotlib wraps only at spaces, and Japanese has none."""
    return textwrap.fill(words, max(1, int(len(words) * width / size / ems(words))))


def shortened(words: str, width: float, size: float) -> str:
    if ems(words) * size <= width:
        return words
    return words[: max(0, int(len(words) * width / size / ems(words)) - 1)] + "…"


def dress(axes: Axes, palette: dict[str, str]) -> None:
    """The player's quiet grid."""
    axes.set(facecolor=palette["paper"], axisbelow=True)
    axes.grid(color=palette["grid"], linewidth=0.8)
    axes.spines[:].set(color=palette["grid"], linewidth=0.8)
    axes.tick_params(length=0, labelcolor=palette["muted"], labelsize=SMALL)
