"""Figures as files: one step, a filmstrip, or an animation."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Lock

import matplotlib.style
import numpy as np
from PIL import Image, ImageColor

from marginlab.analysis.sweep import Progress
from marginlab.export.subject import Subject
from marginlab.figures.fonts import FAMILIES, lacking
from marginlab.figures.scene import Scene
from marginlab.figures.sheets import Filmstrip, Sheet, StepSheet
from marginlab.shows.runs import named_points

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
turn = Lock()


@contextmanager
def studio() -> Iterator[None]:
    """Our style in place of the caller's, which comes back afterwards."""
    with turn, matplotlib.style.context("default"):
        import matplotlib_fontja  # noqa: F401  # registers its font, and sets it as the only one

        matplotlib.style.use(STYLE)
        yield


def boxed_letters(subject: Subject) -> str:
    """The letters of the user's names that a figure has to draw as boxes."""
    points = named_points(subject.experiment, subject.text)
    with studio():
        return lacking("".join(points.features + points.classes))


def saved(sheet: Sheet, ending: str) -> bytes:
    out = io.BytesIO()
    sheet.figure.savefig(out, format=ending, dpi=PNG_DPI)
    return out.getvalue()


def still(subject: Subject, ending: str, _: Progress = iter) -> bytes:
    scene = Scene(subject)
    with studio():
        sheet = StepSheet(scene)
        sheet.paint(scene.step)
        return saved(sheet, ending)


def filmstrip(subject: Subject, ending: str, progress: Progress = iter) -> bytes:
    scene = Scene(subject)
    with studio():
        sheet = Filmstrip(scene)
        for index, (runs, step) in progress(sheet.frames):
            sheet.paint(index, runs, step)
        return saved(sheet, ending)


def animation(subject: Subject, _: str = "gif", progress: Progress = iter) -> bytes:
    """The axes and legend are drawn once and copied, and all frames share one table of colours."""
    scene = Scene(subject)
    steps = animated_steps(scene)
    # As in the player: thirty curved boundaries take too long to draw in every frame.
    scene.swept = [trace for trace in scene.swept if trace.weights is not None]
    with studio():
        sheet = StepSheet(scene)
        sheet.figure.set_dpi(GIF_DPI)
        canvas = sheet.canvas
        canvas.draw()
        backdrop = canvas.copy_from_bbox(sheet.figure.bbox)

        def picture(step: int) -> Image.Image:
            canvas.restore_region(backdrop)
            for artist in sheet.paint(step):
                sheet.figure.draw_artist(artist)
            return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")

        samples = [picture(steps[k]) for k in (0, 1, len(steps) // 2)]
        colours = ColourTable(samples, list(scene.palette.values()))
        frames = [colours.apply(picture(step)) for step in progress(steps)]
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


def animated_steps(scene: Scene) -> list[int]:
    is_short = scene.steps < MOST_FRAMES
    return list(range(scene.steps + 1)) if is_short else scene.telling_steps(MOST_FRAMES)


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
