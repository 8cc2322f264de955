"""Numbers as people type them into a box."""

import re
from contextlib import suppress
from math import nan
from typing import Any

from learners import InputError
from learners.options import MAX_MAGNITUDE
from learners.params import Quantity
from marginlab.data.reading.cells import marks_of, number, tidy

FRACTION_SIGN = re.compile(r"(?<=\d)[¼-¾⅐-⅞]")  # tidied, 2⅔ would be 22/3
MIXED = re.compile(r"([+-]?)\s*(\d+)\s+(\d+\s*/\s*\d+)")


def readings_of(entry: str) -> list[float]:
    """Every number that it could be, the smallest in size first.

    >>> [readings_of(entry) for entry in ("-2 1/2", "１½", "０．５", "2,667", "1/0", "two")]
    [[-2.5], [1.5], [0.5], [2.667, 2667.0], [], []]
    """
    text = tidy(FRACTION_SIGN.sub(r" \g<0>", entry)).replace("\N{FRACTION SLASH}", "/")
    top, slash, bottom = text.partition("/")
    if mixed := MIXED.fullmatch(text):
        sign, whole, fraction = mixed.groups()
        values = [(number(whole) + part) * float(f"{sign}1") for part in readings_of(fraction)]
    elif slash:
        values = [number(top) / (number(bottom) or nan)]
    else:
        values = [number(text, mark) for mark in (marks_of(text) if "," in text else ".")]
    return sorted({value for value in values if abs(value) <= MAX_MAGNITUDE}, key=abs)


def typed_number(cell: str) -> float:
    """NaN unless it is one number; 1,234 could be either of two.

    >>> typed_number("−1/4"), typed_number("1,5"), typed_number("1,234"), typed_number("1/0")
    (-0.25, 1.5, nan, nan)
    """
    readings = readings_of(cell)
    return readings[0] if len(readings) == 1 else nan


def values_for(param: Quantity[Any], entry: str) -> list[Any]:
    """The readings that this parameter can take."""
    with suppress(InputError):
        return [param.parse(entry)]
    readings, values = readings_of(entry), []
    # Nobody writes one as 1,000.
    for reading in readings[-1:] if tidy(entry).endswith(",000") else readings:
        with suppress(InputError):
            values.append(param.check(reading))
    return values
