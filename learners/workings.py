"""The worked arithmetic of each step, read off the learner's `update` while it runs.

Watching the real code keeps `update` free of bookkeeping, and the lit lines and the numbers on
screen cannot drift from what was computed.
"""

import inspect
import re
import sys
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import FrameType
from typing import Any, Literal

import numpy as np

from learners.geometry import Floats, Ints

PLACEHOLDER = re.compile(r"\{(\w+)(?:\[(\d+)\])?\}")
MOST_TERMS = 6  # of a sum or a list that is written out


@dataclass(frozen=True)
class Line:
    """One row of arithmetic: `symbol = formula = formula with {numbers} = {result}`.

    A placeholder names a local variable of `update`, an attribute of the learner, or one of
    x, y, score, m, loss, prediction, w and w_next. `topic` picks the row's label and its phase.
    """

    topic: str
    text: str
    when: Literal["always", "moves", "stays"] = "always"


def terms(template: str, count: int, joint: str = " + ", first: int = 0) -> str:
    """The template for each entry. In it `#` counts from 0, and `@` from `first`.

    >>> terms("{x[#]}²", 2), terms("{x[#]}", 31, ", ")
    ('{x[0]}² + {x[1]}²', '{x[0]}, {x[1]}, {x[2]}, …, {x[30]}')
    """
    each = [template.replace("#", str(k)).replace("@", str(first + k)) for k in range(count)]
    return joint.join(each if count <= MOST_TERMS else [*each[:3], "…", each[-1]])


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
        self.function, self.code = function, function.__code__
        self.lines = lines
        self.names = {name for line in lines for name, _ in PLACEHOLDER.findall(line.text)}
        self.locals = [name for name in self.code.co_varnames if name in self.names]
        self.seen: list[Any] = []  # the locals of one call after another
        self.paths: dict[tuple[int, ...], int] = {}
        self.path_of_call: list[int] = []

    def watched(self) -> Callable[..., Any]:
        """The function, traced only while it runs: tracing slows every line that it covers."""
        function, code, ran = self.function, self.code, list[int]()

        def enter(frame: FrameType, _event: str, _value: object) -> Any:
            return note if frame.f_code is code else None

        def note(frame: FrameType, event: str, _value: object) -> Any:
            if event == "line":
                ran.append(frame.f_lineno)
            elif event == "return":
                self.path_of_call.append(self.paths.setdefault(tuple(ran), len(self.paths)))
                ran.clear()
                self.seen += map(frame.f_locals.get, self.locals)
            return note

        def call(*arguments: object) -> Any:
            previous = sys.gettrace()
            sys.settrace(enter)
            try:
                return function(*arguments)
            finally:
                sys.settrace(previous)

        return call

    def workings(self, learner: object, recorded: Mapping[str, Floats]) -> Workings:
        count = len(self.locals)
        values = {name: stack(self.seen[k::count]) for k, name in enumerate(self.locals)}
        values |= {name: rows for name, rows in recorded.items() if name in self.names}
        source, first = inspect.getsourcelines(self.code)
        return Workings(
            lines=self.lines,
            values=values,
            constants={name: getattr(learner, name) for name in sorted(self.names - {*values})},
            source=textwrap.dedent("".join(source)).splitlines(),
            paths=[sorted({number - first for number in path}) for path in self.paths],
            path_of_step=np.array(self.path_of_call, dtype=np.int64),
        )


def stack(column: list[Any]) -> Floats:
    example = next((value for value in column if value is not None), 0.0)
    if np.ndim(example):  # among numbers, NumPy itself reads None as NaN
        missing = np.full(np.shape(example), np.nan)
        column = [missing if value is None else value for value in column]
    return np.array(column, dtype=float)
