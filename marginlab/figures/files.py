"""Figures as files: one step, a filmstrip, or an animation."""

import io
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Lock
from typing import Any, Protocol

import matplotlib.style
import numpy as np
from PIL import Image, ImageColor

from marginlab.figures.engine import evaluate
from marginlab.figures.fonts import FAMILIES, lacking
from marginlab.figures.painter import Group, Painter
from marginlab.figures.steps import checked_step, last_step, telling_steps
from marginlab.shows.types import Show
from marginlab.waiting import ProgressBar

PNG_DPI = 180
GIF_DPI = 90
MOST_FRAMES = 60
GIF_MS, SLOWEST_MS, ENDING_MS = 15_000, 900, 2_500
STYLE = {
    "font.family": FAMILIES,
    "text.parse_math": False,  # a user's $ is a dollar sign
    "pdf.fonttype": 42,  # publishers refuse the default, Type 3
}

# Matplotlib's settings and fonts are shared by the whole process, so visitors take turns.
lock = Lock()


@contextmanager
def studio() -> Iterator[None]:
    """Our style in place of the caller's, which comes back afterwards."""
    with lock, matplotlib.style.context("default"):
        import matplotlib_fontja  # noqa: F401  # registers its font, and sets it as the only one

        matplotlib.style.use(STYLE)
        yield


class Request(Protocol):
    """What a figure is asked to show."""

    @property
    def step(self) -> int | None: ...
    @property
    def dark(self) -> bool: ...
    @property
    def curves(self) -> bool: ...
    def show(self) -> Show: ...


def boxed_letters(subject: Request) -> str:
    """The letters of the user's names that no installed font has."""
    points = subject.show()["runs"][0]["points"]
    with studio():
        return lacking("".join([*points["axes"], *points["classes"]]))


def laid_out(show: Show, layout: str, *options: object) -> dict[str, Any]:
    """The shapes from one of the layouts in `web/picture/figure.js`."""
    plain = {**show, "runs": [{**run, "workings": None} for run in show["runs"]]}
    module = 'load("picture/figure.js")'
    figure = evaluate(plain, f"{module}.shared({module}.{layout}(show, ...{json.dumps(options)}))")
    for frame in figure["frames"]:
        frame[:] = [group | {"shapes": figure["lists"][group["shapes"]]} for group in frame]
    return dict(figure)


def begun(figure: dict[str, Any], show: Show, dark: bool) -> Painter:
    """A sheet with all that stays the same from frame to frame."""
    palette = show["palettes"]["dark" if dark else "light"]
    painter = Painter(figure["width"], figure["height"], palette)
    painter.add(figure["backdrop"])
    return painter


def saved(figure: dict[str, Any], show: Show, dark: bool, ending: str) -> bytes:
    out = io.BytesIO()
    with studio():
        painter = begun(figure, show, dark)
        painter.add(figure["frames"][0])
        painter.figure.savefig(out, format=ending, dpi=PNG_DPI)
    return out.getvalue()


def still(subject: Request, ending: str, _: ProgressBar = iter) -> bytes:
    show = subject.show()
    figure = laid_out(show, "frames", [checked_step(show, subject.step)], subject.curves)
    return saved(figure, show, subject.dark, ending)


def filmstrip(subject: Request, ending: str, progress: ProgressBar = iter) -> bytes:
    show = subject.show()
    steps = list(progress(telling_steps(show, 5 if show["layout"] == "side" else 8)))
    return saved(laid_out(show, "filmstrip", steps), show, subject.dark, ending)


def animation(subject: Request, _: str = "gif", progress: ProgressBar = iter) -> bytes:
    """The axes and legend are drawn once and copied, and all frames share one table of colours."""
    show = subject.show()
    steps = animated_steps(show)
    figure = laid_out(show, "frames", steps, subject.curves)
    shapes = dict(zip(steps, figure["frames"], strict=True))
    with studio():
        painter = begun(figure, show, subject.dark)
        painter.figure.set_dpi(GIF_DPI)
        canvas = painter.canvas
        canvas.draw()
        backdrop = canvas.copy_from_bbox(painter.figure.bbox)

        def picture(groups: list[Group]) -> Image.Image:
            canvas.restore_region(backdrop)
            for artist in painter.artists(groups):
                painter.figure.draw_artist(artist)
            return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")

        samples = [picture(shapes[steps[k]]) for k in (0, 1, len(steps) // 2)]
        colours = ColourTable(samples, list(painter.palette.values()))
        frames = [colours.apply(picture(shapes[step])) for step in progress(steps)]
    pause = min(SLOWEST_MS, GIF_MS // len(frames))
    out = io.BytesIO()
    frames[0].save(
        *(out, "gif"),
        save_all=True,
        append_images=frames[1:],
        duration=[SLOWEST_MS, *[pause] * (len(frames) - 2), ENDING_MS],
        loop=0,
    )
    return out.getvalue()


def animated_steps(show: Show) -> list[int]:
    last = last_step(show)
    return list(range(last + 1)) if last < MOST_FRAMES else telling_steps(show, MOST_FRAMES)


class ColourTable:
    """The palette's own colours exactly, the commonest tints exactly, and near ones for edges."""

    TINTS, BLENDS = 40, 180

    def __init__(self, samples: Sequence[Image.Image], exact: list[str]) -> None:
        strip = Image.fromarray(np.vstack([np.asarray(sample)[::3, ::2] for sample in samples]))
        counted = sorted(strip.getcolors(strip.width * strip.height) or [], reverse=True)
        tints = [colour for _, colour in counted[: self.TINTS]]
        blends = strip.quantize(self.BLENDS, Image.Quantize.MAXCOVERAGE).getpalette() or []
        wanted = np.array([*map(ImageColor.getrgb, exact), *tints], dtype=np.uint8)
        colours = np.vstack([wanted, np.array(blends, dtype=np.uint8).reshape(-1, 3)])
        # Pillow matches on six bits of each channel, so of colours that close the first is kept.
        _, firsts = np.unique(colours >> 2, axis=0, return_index=True)
        self.colours = colours[np.sort(firsts)]
        self.matcher = Image.new("P", (1, 1))
        self.matcher.putpalette((self.colours & 0b11111100).tobytes())

    def apply(self, picture: Image.Image) -> Image.Image:
        frame = picture.quantize(palette=self.matcher, dither=Image.Dither.NONE)
        frame.putpalette(self.colours.tobytes())
        return frame
