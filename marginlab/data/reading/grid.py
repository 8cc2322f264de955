"""The cells of a file, before any of them is given a meaning."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from marginlab.data.reading.notes import Note, refusal

MAX_UNPACKED_BYTES = 200 * 2**20
MAX_COLUMNS = 2_000


@dataclass(frozen=True, eq=False)
class Grid:
    cells: NDArray[Any]  # text or numbers; None past the end of a short row
    names: tuple[str, ...] = ()  # where the format itself names the columns
    decimal: str = ""  # where the format itself settles the decimal mark
    separator: str = ""
    sheets: tuple[str, ...] = ()  # those that hold data, the one that was read first
    notes: tuple[Note, ...] = ()


def check_shape(rows: int, columns: int) -> None:
    """Call before making a table, since a small file can describe a vast one."""
    if columns > MAX_COLUMNS:
        raise refusal("too_wide", count=int(columns), limit=MAX_COLUMNS)
    check_unpacked(8 * rows * columns)


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise refusal("too_big_unpacked", limit=MAX_UNPACKED_BYTES // 2**20)
