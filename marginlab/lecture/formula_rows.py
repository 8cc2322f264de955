"""Keeps Ziamath's time from doubling with each level of a formula's nesting.

Ziamath lays out each row twice: once to learn how tall its brackets must be, and once to draw it.
The rows inside do the same in both passes. But brackets do not count towards a row's height, so
the rows inside one that is being measured need no measuring of their own.
"""

from contextvars import ContextVar
from typing import Any
from xml.etree.ElementTree import Element

from ziamath.nodes.mrow import Mrow

is_measuring = ContextVar("is_measuring", default=False)
measure = Mrow._get_height_nostretch


def measure_outermost(self: Mrow, line: list[Element], **options: Any) -> tuple[float, float]:
    if is_measuring.get():
        return 0.0, 0.0
    token = is_measuring.set(True)
    try:
        return measure(self, line, **options)
    finally:
        is_measuring.reset(token)


def measure_rows_once() -> None:
    """The method is private, which is why `requirements.txt` holds Ziamath to one release."""
    Mrow._get_height_nostretch = measure_outermost  # type: ignore[method-assign]
