"""The cells of a file, before any of them is given a meaning, and how many there may be."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from learners.geometry import Ints
from marginlab.data.reading.notes import Note, refusal

MAX_UNPACKED_BYTES = 200 * 2**20
MAX_COLUMNS = 2_000
MAX_ROWS = 1_000_000
LONGEST_CELL = 200  # characters; no number, class or heading needs more


@dataclass(frozen=True, eq=False)
class Grid:
    cells: NDArray[Any]  # text or numbers; "" where there is nothing
    names: tuple[str, ...] = ()  # where the format itself names the columns
    decimal: str = ""  # the mark of a format that has one, unless its text shows another
    separator: str = ""
    sheets: tuple[str, ...] = ()  # those to choose from, the one that was read first
    notes: tuple[Note, ...] = ()
    lengths: Ints | None = None  # of the rows, where the format lets them differ
    label: int | None = None  # where the format itself says which column it is
    aside: frozenset[int] = frozenset()  # columns that are used only if they are asked for
    matrices: tuple[range, ...] = ()  # the columns of each, where several stand side by side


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
        check_unpacked(self.unpacked)


def check_shape(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise refusal("too_wide", count=int(columns), limit=MAX_COLUMNS)
    if rows > MAX_ROWS:
        raise refusal("too_long", count=int(rows), limit=MAX_ROWS)


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise refusal("too_big_unpacked", limit=MAX_UNPACKED_BYTES // 2**20)


def texts(cells: NDArray[Any], decimal: str = ".") -> list[str]:
    """Numbers are written with the decimal mark that they will be read with."""
    return [
        cell if type(cell) is str and len(cell) <= LONGEST_CELL else text_of(cell, decimal)
        for cell in cells.tolist()
    ]


def text_of(cell: object, decimal: str) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0").replace(".", decimal)
    text = str(cell).strip()
    return text if len(text) <= LONGEST_CELL else text[:LONGEST_CELL] + "…"
