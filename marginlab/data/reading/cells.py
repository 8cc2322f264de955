"""What one cell says: a number, a class, or nothing."""

import re
import unicodedata
from math import nan

from learners.options import MAX_MAGNITUDE

GAPS = frozenset({"", "?", "na", "n/a", "#n/a", "nan", "null", "<na>"})
SIGNS = {"+": 1.0, "-": -1.0}
# Classes whose side is plain even with no other class beside them.
SIDES: dict[float | str, float] = {1: 1, 0: -1, -1: -1, "true": 1, "false": -1, "yes": 1, "no": -1}
OTHER_MARK = {".": ",", ",": "."}
SPELLINGS = {
    mark: re.compile(
        rf"[+-]?((\d+|[1-9]\d{{0,2}}([{group} '’]\d{{3}})+)([{mark}]\d*)?|[{mark}]\d+)(e[+-]?\d+)?"
    )
    for mark, group in OTHER_MARK.items()
}
WITH_POINT = {mark: str.maketrans(mark, ".", group + " '’") for mark, group in OTHER_MARK.items()}
ACCOUNTANTS_MINUS = re.compile(r"^\(([\d.,]+)\)$|^([\d.,]+)-$")  # (0.5) and 0.5-

Class = float | str


def tidy(cell: str) -> str:
    """Full-width digits, typeset minus signs, letter case and padding make no difference."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-")
    text = cell.strip().casefold()
    return ACCOUNTANTS_MINUS.sub(r"-\1\2", text) if text.endswith((")", "-")) else text


def is_gap(cell: str) -> bool:
    return tidy(cell) in GAPS


def marks_of(cell: str) -> list[str]:
    """The decimal marks with which this cell is a number."""
    text = tidy(cell)
    return [mark for mark, spelling in SPELLINGS.items() if spelling.fullmatch(text)]


def number(cell: str, decimal: str = ".") -> float:
    """NaN unless the cell is a usable number. `decimal` settles cells such as 1,234.

    >>> number("1,234"), number("1,234", ","), number("−1,5"), number("1.234,5"), number("1,2,3")
    (1234.0, 1.234, -1.5, 1234.5, nan)
    """
    text = tidy(cell)
    for mark in (decimal, OTHER_MARK[decimal]):
        if SPELLINGS[mark].fullmatch(text):
            value = float(text.translate(WITH_POINT[mark]))
            return value if abs(value) <= MAX_MAGNITUDE else nan
    return nan


def class_of(cell: str, decimal: str = ".") -> Class | None:
    """Spellings of one class come out equal: 1, 1.0 and +1, or Yes and YES."""
    text, value = tidy(cell), number(cell, decimal)
    if text in GAPS:
        return None
    return value if value == value else SIGNS.get(text, " ".join(text.split()))


def class_order(key: Class) -> tuple[bool, Class]:
    """Numbers by size, then text by the alphabet."""
    return isinstance(key, str), key
