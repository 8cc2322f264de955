"""The worked arithmetic of each step, read off the learner's `update` while it runs.

Watching the real code keeps `update` free of bookkeeping, and the lit lines and the numbers on
screen cannot drift from what was computed.
"""

import inspect
import re
import sys
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from types import FrameType
from typing import Any, Literal

import numpy as np

from learners.geometry import Floats, Ints

PLACEHOLDER = re.compile(r"\{(\w+)(?:\[(\d)\])?\}")


@dataclass(frozen=True)
class Line:
    """One row of arithmetic: `symbol = formula = formula with {numbers} = {result}`.

    A placeholder names a local variable of `update`, an attribute of the learner, or one of
    x, y, score, m, loss, prediction, w and w_next. `topic` picks the row's label and its phase.
    """

    topic: str
    text: str
    when: Literal["always", "moves", "stays"] = "always"


@dataclass(frozen=True)
class Workings:
    lines: Sequence[Line]
    values: dict[str, Floats]  # one row per step; NaN where that branch did not run
    constants: dict[str, Any]
    source: list[str]
    paths: list[list[int]]  # each distinct set of source lines that ran together
    path_of_step: Ints


class Watcher:
    """Notes which lines of one function run in each call, and its local variables at the end."""

    def __init__(self, function: Callable[..., Any], lines: Sequence[Line]) -> None:
        self.code = function.__code__
        self.lines = lines
        self.names = {name for line in lines for name, _ in PLACEHOLDER.findall(line.text)}
        self.columns: dict[str, list[Any]] = {
            name: [] for name in self.code.co_varnames if name in self.names
        }
        self.paths: dict[tuple[int, ...], int] = {}
        self.path_of_call: list[int] = []
        self.ran: list[int] = []

    @contextmanager
    def watching(self) -> Iterator[None]:
        previous = sys.gettrace()
        code, note = self.code, self.note
        sys.settrace(lambda frame, _event, _value: note if frame.f_code is code else None)
        try:
            yield
        finally:
            sys.settrace(previous)

    def note(self, frame: FrameType, event: str, _: object) -> Any:
        if event == "line":
            self.ran.append(frame.f_lineno)
        elif event == "return":
            self.path_of_call.append(self.paths.setdefault(tuple(self.ran), len(self.paths)))
            self.ran.clear()
            variables = frame.f_locals
            for name, column in self.columns.items():
                column.append(variables.get(name))
        return self.note

    def workings(self, learner: object, recorded: Mapping[str, Floats]) -> Workings:
        values = {name: stack(column) for name, column in self.columns.items()}
        values |= {name: rows for name, rows in recorded.items() if name in self.names}
        source, first = inspect.getsourcelines(self.code)
        return Workings(
            lines=self.lines,
            values=values,
            constants={name: getattr(learner, name) for name in self.names - values.keys()},
            source=textwrap.dedent("".join(source)).splitlines(),
            paths=[sorted({number - first for number in path}) for path in self.paths],
            path_of_step=np.array(self.path_of_call, dtype=np.int64),
        )


def stack(column: list[Any]) -> Floats:
    example = next((value for value in column if value is not None), 0.0)
    missing = np.full(np.shape(example), np.nan) if np.ndim(example) else np.nan
    return np.array([missing if value is None else value for value in column], dtype=float)
