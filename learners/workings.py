"""The worked arithmetic of each step, read off the learner's `update` while it runs.

Watching the real code keeps `update` free of bookkeeping, and the lit lines and the numbers on
screen cannot drift from what was computed.
"""

import inspect
import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType
from typing import Any, Literal

import numpy as np

from learners.geometry import Floats, Ints
from learners.watching import marked, traced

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
        self.locals = tuple(name for name in self.code.co_varnames if name in self.names)
        self.seen: list[Any] = []  # the locals and the lines of one call after another

    def watched(self) -> Callable[..., Any]:
        watch = self.function, self.locals, self.seen
        return marked(*watch) or traced(*watch)

    def workings(self, learner: object, recorded: Mapping[str, Floats]) -> Workings:
        count = len(self.locals) + 1
        wanted = [(k, name) for k, name in enumerate(self.locals) if name not in recorded]
        values = {name: stack(self.seen[k::count]) for k, name in wanted}
        ran = self.seen[count - 1 :: count]
        paths = {lines: number for number, lines in enumerate(dict.fromkeys(ran))}
        values |= {name: rows for name, rows in recorded.items() if name in self.names}
        return Workings(
            lines=self.lines,
            values=values,
            constants={name: getattr(learner, name) for name in sorted(self.names - {*values})},
            source=[*source_of(self.code)],
            paths=[[k for k in range(path.bit_length()) if path >> k & 1] for path in paths],
            path_of_step=np.fromiter(map(paths.get, ran), np.int64, len(ran)),
        )


@lru_cache(maxsize=128)
def source_of(code: CodeType) -> tuple[str, ...]:
    return tuple(textwrap.dedent(inspect.getsource(code)).splitlines())


def stack(column: list[Any]) -> Floats:
    example = next((value for value in column if value is not None), 0.0)
    if np.ndim(example):  # among numbers, NumPy itself reads None as NaN
        missing = np.full(np.shape(example), np.nan)
        column = [missing if value is None else value for value in column]
    return np.array(column, dtype=float)
