"""Runs a student's code under watch: for the line that fails, an endless loop, and its numbers."""

import io
import linecache
import sys
import sysconfig
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from traceback import walk_tb
from types import FrameType
from typing import Any

import numpy as np

from learners import InputError
from learners.geometry import Floats
from learners.progress import report

MOST_LINES = 100_000  # for one small case
MOST_NOTED = 12  # entries of an array
LIBRARIES = (*(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")), "<frozen")

Place = tuple[str, int]  # a file and a line


class Fault(Exception):
    """The code gave no weights to compare. Its sentence is under `check.fault`."""

    def __init__(self, key: str, **values: object) -> None:
        super().__init__(key)
        self.key, self.values = key, values
        self.place: Place | None = None
        self.step = 1


class Uncallable(InputError):
    """No fault of the code, so it is raised and not reported."""


class Runaway(BaseException):
    """Not an `Exception`, which the code could catch."""


def is_own(frame: FrameType) -> bool:
    """Whether the student wrote it."""
    is_ours = str(frame.f_globals.get("__name__")).startswith(("learners.", "marginlab."))
    return not (is_ours or frame.f_code.co_filename.startswith(LIBRARIES))


def source_at(place: Place) -> str:
    return linecache.getline(*place).strip()


def numbers_in(
    frame: FrameType, most: int = MOST_NOTED, with_attributes: bool = True
) -> dict[str, Floats]:
    named = dict(frame.f_locals)
    own = getattr(named.get("self"), "__dict__", {}) if with_attributes else {}
    found = {}
    for name, value in (named | {f"self.{name}": each for name, each in own.items()}).items():
        if isinstance(value, int | float | list | tuple | np.ndarray | np.number | np.bool_):
            with suppress(TypeError, ValueError, OverflowError):
                found[name] = np.array(value, dtype=float)
    return {name: value for name, value in found.items() if 0 < value.size <= most}


class Watch:
    """With `noting`, it keeps each line of the last step, and the numbers that the line changed."""

    def __init__(self, noting: bool = False) -> None:
        self.noting, self.lines, self.step = noting, 0, 1
        self.place: Place | None = None
        self.notes: list[tuple[Place, dict[str, Floats]]] = []
        self.first_nan: Place | None = None
        self.before: dict[FrameType, tuple[int, dict[str, Floats]]] = {}

    def begin(self, step: int) -> None:
        self.step, self.notes = step, []

    def entered(self, frame: FrameType, _event: str, _value: object) -> Any:
        return self.follow if is_own(frame) else None

    def follow(self, frame: FrameType, event: str, value: object) -> Any:
        if event == "line":
            self.place, self.lines = (frame.f_code.co_filename, frame.f_lineno), self.lines + 1
            if self.lines % 2000 == 0:
                report(0, 0)
            if self.lines > MOST_LINES:
                raise Runaway
        elif event == "return":
            self.place = frame.f_code.co_filename, frame.f_lineno
        if self.noting and not frame.f_code.co_name.startswith(("<list", "<gen")):
            self.note(frame, event)
        return self.follow

    def note(self, frame: FrameType, event: str) -> None:
        now = numbers_in(frame)
        if last := self.before.pop(frame, None):
            place, then = (frame.f_code.co_filename, last[0]), last[1]
            new = {
                k: v for k, v in now.items() if k not in then or then[k].tobytes() != v.tobytes()
            }
            self.notes = [*self.notes[-60:], (place, new)]
            if not self.first_nan and any(np.isnan(each).any() for each in new.values()):
                self.first_nan = place
        if event != "return":
            self.before[frame] = frame.f_lineno, now

    @contextmanager
    def running(self) -> Iterator[None]:
        """Whatever goes wrong inside comes out as a `Fault`. What the code prints is dropped."""
        previous, place = sys.gettrace(), None
        report(0, 0)  # Whoever waits for a long check hears that it is alive.
        try:
            with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
                sys.settrace(self.entered)
                try:
                    yield
                    return
                finally:
                    sys.settrace(previous)
        except Uncallable:
            raise
        except Fault as found:
            fault, place = found, self.first_nan if found.key == "not_finite" else None
        except Runaway:
            fault = Fault("runaway", lines=MOST_LINES)
        except (Exception, SystemExit) as error:
            fault = Fault("raised", error=f"{type(error).__name__}: {error}".removesuffix(": "))
            for frame, line in walk_tb(error.__traceback__):
                place = (frame.f_code.co_filename, line) if is_own(frame) else place
        fault.place, fault.step = place or self.place, self.step
        raise fault from None
