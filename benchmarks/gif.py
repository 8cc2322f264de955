"""A 60-frame GIF, against a plain `FuncAnimation` that redraws the same figure for each frame."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from matplotlib.animation import FuncAnimation, PillowWriter

from marginlab.export.subject import linked_subject
from marginlab.figures.files import GIF_DPI, MOST_FRAMES, animated_steps, animation, studio
from marginlab.figures.scene import Scene
from marginlab.figures.sheets import StepSheet

LINK = "algo=pa1&C=0.1&data=overlap&n=200"
REPEATS = 3


def ours(out: Path) -> None:
    out.write_bytes(animation(linked_subject(LINK)))


def plain(out: Path) -> None:
    scene = Scene(linked_subject(LINK))
    steps = animated_steps(scene)
    assert len(steps) == MOST_FRAMES
    with studio():
        sheet = StepSheet(scene)
        FuncAnimation(sheet.figure, sheet.paint, steps).save(out, PillowWriter(4), dpi=GIF_DPI)


def seconds(make: Callable[[Path], None]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        make(Path(folder) / "run.gif")
        return time.perf_counter() - start


def measure() -> dict[str, float]:
    """The best seconds of each, from the link to the written file."""
    ways = {"60-frame GIF, ours (s)": ours, "60-frame GIF, plain FuncAnimation (s)": plain}
    return {name: min(seconds(make) for _ in range(REPEATS)) for name, make in ways.items()}
