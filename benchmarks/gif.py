"""A 60-frame GIF, against a plain `FuncAnimation` that redraws the same figure for each frame."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from matplotlib.animation import FuncAnimation, PillowWriter
from matplotlib.artist import Artist

from marginlab.export.subject import linked_subject
from marginlab.figures.files import (
    GIF_DPI,
    MOST_FRAMES,
    animated_steps,
    animation,
    begun,
    laid_out,
    studio,
)
from marginlab.figures.painter import Group

LINK = "algo=pa1&C=0.1&data=overlap&n=200"
REPEATS = 3


def ours(out: Path) -> None:
    out.write_bytes(animation(linked_subject(LINK)))


def plain(out: Path) -> None:
    show = linked_subject(LINK).show()
    figure = laid_out(show, "frames", animated_steps(show), True)
    assert len(figure["frames"]) == MOST_FRAMES
    with studio():
        painter, shown = begun(figure, show, dark=False), list[Artist]()

        def paint(groups: list[Group]) -> list[Artist]:
            while shown:
                shown.pop().remove()
            shown.extend(painter.add(groups))
            return shown

        film = FuncAnimation(painter.figure, paint, figure["frames"])
        film.save(out, PillowWriter(4), dpi=GIF_DPI)


def seconds(make: Callable[[Path], None]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        make(Path(folder) / "run.gif")
        return time.perf_counter() - start


def measure() -> dict[str, float]:
    """The best seconds of each, from the link to the written file."""
    ways = {"60-frame GIF, ours (s)": ours, "60-frame GIF, plain FuncAnimation (s)": plain}
    return {name: min(seconds(make) for _ in range(REPEATS)) for name, make in ways.items()}
