"""Follows a user's code as it runs: its lines, variables and printing, and where it fails."""

import ast
import io
import linecache
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from traceback import walk_tb
from types import CodeType, FrameType
from typing import Any

import numpy as np

from learners import InputError, Line, Trace
from learners.geometry import Floats
from learners.workings import Workings, stack
from marginlab.checking.watching import numbers_in
from marginlab.checking.wording import figures
from marginlab.text import Catalogue

FILE = "your code"
MOST_SECONDS, MOST_PRINTED, MOST_NUMBERS = 2.0, 10_000, 64  # printed in one step; in one variable


class Stop(BaseException):
    """Not an `Exception`, which the code could catch."""


class Failure(Exception):
    """Its sentence is under `lab.code`."""

    def __init__(
        self, key: str, error: str, line: int, step: int, values: dict[str, Floats]
    ) -> None:
        super().__init__(key)
        self.key, self.error, self.line, self.step, self.values = key, error, line, step, values

    def in_words(self, text: Catalogue) -> str:
        place = self.line and text(f"lab.code.at_{'step' if self.step else 'line'}", **vars(self))
        cause = text(f"lab.code.{self.key}", error=self.error, seconds=f"{MOST_SECONDS:g}")
        values = [f"{name} = {figures(value)}" for name, value in self.values.items()]
        return "\n".join([f"{place or ''} {cause}".strip(), *values])


def is_finite(values: dict[str, Floats]) -> bool:
    return all(np.isfinite(each).all() for each in values.values())


def refuse_gaps(code: str) -> None:
    """Python would run `...`, and do nothing. Within brackets it is NumPy's own."""
    nodes = [*ast.walk(ast.parse(code))]
    indices = {
        id(each) for node in nodes if isinstance(node, ast.Subscript) for each in ast.walk(node)
    }
    gaps = [
        n for n in nodes if isinstance(n, ast.Constant) and n.value is ... and id(n) not in indices
    ]
    if gaps:
        raise Failure("dots", "", min(each.lineno for each in gaps), 0, {})


class Follower(io.TextIOBase):
    """It also stands in for the output, so that what is printed goes with its step."""

    def __init__(self, code: str) -> None:
        self.source = code.splitlines()
        self.update: CodeType | None = None
        self.printed = [""]  # before the first step, and then in each
        self.paths: list[set[int]] = []
        self.values: list[dict[str, Floats]] = []
        self.deadline = time.monotonic() + MOST_SECONDS
        linecache.cache[FILE] = len(code), None, code.splitlines(True), FILE

    def write(self, words: str) -> int:
        self.printed[-1] += words
        if len(self.printed[-1]) > MOST_PRINTED:
            raise Stop("printing")
        return len(words)

    def entered(self, frame: FrameType, _event: str, _value: object) -> Any:
        if frame.f_code is self.update:
            self.printed.append("")
            self.paths.append(set())
        return self.went if frame.f_code.co_filename == FILE else None

    def went(self, frame: FrameType, event: str, value: object) -> Any:
        if time.monotonic() > self.deadline:
            raise Stop("slow")
        if frame.f_code is self.update and event == "line":
            self.paths[-1].add(frame.f_lineno - 1)
        elif frame.f_code is self.update and event == "return":
            self.values.append(numbers_in(frame, MOST_NUMBERS, with_attributes=False))
            if isinstance(value, np.ndarray) and value.ndim:
                raise Failure("array", "", frame.f_lineno, len(self.paths), self.values[-1])
        return self.went

    @contextmanager
    def following(self) -> Iterator[None]:
        """Whatever goes wrong inside comes out as a `Failure`."""
        previous, output = sys.gettrace(), self
        try:
            with redirect_stdout(output), redirect_stderr(output):
                sys.settrace(self.entered)
                try:
                    yield
                finally:
                    sys.settrace(previous)
        except Failure:
            raise
        except InputError as error:
            if error.code != "overflow":
                raise
            broken = (t for t, each in enumerate(self.values, 1) if not is_finite(each))
            step = next(broken, 0)
            raise Failure(
                "not_finite", "", 0, step, self.values[step - 1] if step else {}
            ) from None
        except (Exception, SystemExit, Stop) as error:
            raise self.failure(error) from None

    def failure(self, error: BaseException) -> Failure:
        frames = [
            each for each in walk_tb(error.__traceback__) if each[0].f_code.co_filename == FILE
        ]
        line, values = (frames[-1][1], numbers_in(frames[-1][0])) if frames else (0, {})
        words = f"{type(error).__name__}: {error}"[:500]
        if isinstance(error, SyntaxError):
            line, words = error.lineno or 0, f"{type(error).__name__}: {error.msg}"
        key = "raised" if frames or line or not self.paths else "left_wrong"
        learner = frames[-1][0].f_locals.get("self") if frames else None
        if isinstance(error, NameError) and hasattr(learner, str(error.name)):
            key, words = "own_name", str(error.name)
        key = str(error) if isinstance(error, Stop) else key
        shown = {k: value for k, value in values.items() if "." not in k or k == "self.w"}
        return Failure(
            "memory" if isinstance(error, MemoryError) else key, words, line, len(self.paths), shown
        )

    def check_sizes(self, trace: Trace) -> None:
        """The sentences and marks go by what `update` returns, so that has to be true."""
        w = trace.trained_weights
        if trace.updated.any() and (w == w[0]).all():
            raise Failure("unmoved", "", 0, 0, {})
        # A penalty may shrink w in a step that has no size.
        for t in np.flatnonzero(~trace.updated & (abs(w[1:]) > abs(w[:-1])).any(axis=1))[:1]:
            raise Failure("unsized", "", max(self.paths[t]) + 1, int(t) + 1, {})
        moves = abs(trace.step_sizes) * abs(trace.X[trace.order]).max(axis=1)
        is_idle = (w[1:] == w[:-1]).all(axis=1) & (moves > 1e-9 * abs(w[1:]).max(axis=1))
        for t in np.flatnonzero(is_idle)[:1]:
            raise Failure("idle", "", max(self.paths[t]) + 1, int(t) + 1, {})

    def workings(self, trace: Trace) -> Workings:
        """A line for each variable that keeps its shape, and one for the weights."""
        w = trace.trained_weights
        steps, values, lines = self.values[: trace.steps], {"w": w[:-1], "w_next": w[1:]}, []
        for k, name in enumerate(dict.fromkeys(name for each in steps for name in each)):
            column = [each.get(name) for each in steps]
            shapes = {each.shape for each in column if each is not None}
            if len(shapes) == 1 and len(shapes.pop()) <= 2:
                values[f"v{k}"] = stack(column)
                lines.append(Line("variable", f"{name} = {{v{k}}}"))
        ran = [tuple(sorted(path)) for path in self.paths[: trace.steps]]
        numbers = {path: k for k, path in enumerate(dict.fromkeys(ran))}
        lines.append(Line("weights", "w = {w}   →   w′ = {w_next}"))
        of_step = np.array([numbers[path] for path in ran], np.int64)
        return Workings(lines, values, {}, self.source, [*map(list, numbers)], of_step)
