"""The cells of a file, before any of them is given a meaning, and how many there may be."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from learners.geometry import Ints
from marginlab.cache import cached_property
from marginlab.data.reading.notes import Note, refusal

MAX_UNPACKED_BYTES = 200 * 2**20
MAX_COLUMNS = 2_000
MAX_ROWS = 1_000_000
LONGEST_CELL = 200  # characters; no number, class or heading needs more
FREE_PADDING = 1_000_000  # cells

NumberedRow = tuple[int, list[str]]  # its number from 1, as a spreadsheet shows it, and its cells


@dataclass(frozen=True, eq=False)
class Grid:
    rows: list[list[Any]] | NDArray[Any]  # of texts or floats; lists may differ in length
    names: tuple[str, ...] = ()  # where the format itself names the columns
    decimal: str = ""  # the mark of a format that has one, unless its text shows another
    separator: str = ""
    sheets: tuple[str, ...] = ()  # those to choose from, the one that was read first
    notes: tuple[Note, ...] = ()
    label: int | None = None  # where the format itself says which column it is
    matrices: tuple[range, ...] = ()  # the columns of each, where several stand side by side
    test_sets: dict[str, "Grid"] = field(default_factory=dict)  # other matrices with labels

    def lines(self, strip: bool = True) -> Iterator[NumberedRow]:
        """The rows that hold something, as text. A workbook's dates come as 2026-01-03."""
        for number, row in enumerate(self.rows, start=1):
            cells = [cell if type(cell) is str else text_of(cell) for cell in row]
            if any(map(str.strip, cells)):
                yield number, [*map(str.strip, cells)] if strip else cells

    @cached_property
    def lengths(self) -> Ints:
        return np.fromiter(map(len, self.rows), dtype=int)

    @cached_property
    def cells(self) -> NDArray[Any]:
        """The rows at one width. A row that is far too long ends in one cell for all the rest."""
        if isinstance(self.rows, np.ndarray):
            return self.rows
        count, usual = len(self.rows), int(np.median([*self.lengths[self.lengths > 1]] or [1]))
        Budget().table(count, usual, NUMBER)
        width = min(self.lengths.max(initial=1), max(2 * usual, FREE_PADDING // max(1, count)))
        cells = np.full((count, width), "", dtype=object)
        for padded, row in zip(cells, self.rows, strict=True):
            padded[: len(row)] = row[:width]
            if any(row[width:]):
                padded[-1] = "…"
        return cells


@dataclass(frozen=True)
class Kind:
    """What a file is expected to hold. That settles what its spaces and its quotes mean."""

    # Entries are short, as names and answers are. Lines are texts with no cell beside them.
    holds: Literal["numbers", "entries", "texts", "lines"]
    # How many of a sheet's first rows are of this kind. The first sheet that has two is read.
    promise: Callable[[Sequence[list[str]]], int] = lambda rows: sum(map(any, rows))
    most_lines: int = MAX_ROWS


ENTRIES = Kind("entries")


@dataclass(frozen=True)
class Price:
    """So many cells of one kind use up the budget: about two seconds, or 400 MB."""

    limit: int
    code: str = "too_many_cells"


NUMBER = Price(20_000_000)  # in an array
TEXT = Price(8_000_000)  # between separators
TAGGED = Price(2_500_000)  # with an address of its own, as in a workbook or a sparse row
NESTED = Price(60_000, "too_many_parts")  # a MATLAB array, which may be a cell of another
PACKED = Price(3_000, "too_many_parts")  # a file in an archive


class Budget:
    """What one file may cost. Spend before allocating: a small file can describe a vast table."""

    def __init__(self) -> None:
        self.share, self.unpacked = 0.0, 0

    def spend(self, count: float, price: Price) -> None:
        self.share += min(abs(count), price.limit + 1) / price.limit
        if self.share > 1:
            raise refusal(price.code, limit=price.limit)

    def table(self, rows: int, columns: int, price: Price) -> None:
        check_shape(rows, columns)
        self.spend(rows * columns, price)

    def unpack(self, size: int) -> None:
        self.unpacked += size
        if self.unpacked > MAX_UNPACKED_BYTES:
            raise refusal("too_big_unpacked", limit=MAX_UNPACKED_BYTES // 2**20)


def check_shape(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise refusal("too_wide", count=int(columns), limit=MAX_COLUMNS)
    if rows > MAX_ROWS:
        raise refusal("too_long", count=int(rows), limit=MAX_ROWS)


def texts(cells: NDArray[Any], decimal: str = ".") -> list[str]:
    """Shortened, and with numbers in the decimal mark that they will be read with."""
    return [
        cell if type(cell) is str and len(cell) <= LONGEST_CELL else text_of(cell, decimal)
        for cell in cells.tolist()
    ]


def text_of(cell: object, decimal: str = ".") -> str:
    if isinstance(cell, float):
        # A spreadsheet keeps 15 digits, so a longer number must not pass for an exact ID.
        exact = np.format_float_scientific(cell) if abs(cell) >= 1e15 else repr(cell)
        return exact.replace(".e", "e").removesuffix(".0").replace(".", decimal)
    text = str(cell).strip()
    return text if len(text) <= LONGEST_CELL else text[:LONGEST_CELL] + "…"
