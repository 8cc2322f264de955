"""Finds the table in a grid: its header, its rows of data and its decimal mark."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learners.geometry import Bools, Ints
from marginlab.data.own import plain_name
from marginlab.data.reading.cells import OTHER_MARK, is_gap, marks_of, tidy
from marginlab.data.reading.grid import Grid
from marginlab.data.reading.notes import Note, listed, refusal, skipped

SAMPLE_CELLS = 30_000  # guesses look at no more, so they cost the same for any file
MOST_TITLE_ROWS = 40


@dataclass(frozen=True, eq=False)
class Table:
    cells: NDArray[Any]  # of the whole grid
    rows: Ints  # those that hold data, from 0
    headings: tuple[str, ...]  # one for each column; empty where the file gives none
    decimal: str
    notes: tuple[Note, ...]

    def column(self, k: int, rows: Ints | None = None) -> list[str]:
        return texts(self.cells[self.rows if rows is None else rows, k])

    @cached_property
    def samples(self) -> list[list[str]]:
        """Each column's cells on rows spread through the file."""
        rows = spread(self.rows, len(self.headings))
        return [self.column(k, rows) for k in range(len(self.headings))]

    @cached_property
    def numeric(self) -> list[int]:
        return [k for k, cells in enumerate(self.samples) if is_numeric(cells)]

    def name(self, k: int) -> str:
        """For messages. Positions count from 0, as `read_points` takes them."""
        return self.headings[k] or f"#{k}"


def texts(cells: NDArray[Any]) -> list[str]:
    return ["" if cell is None else str(cell) for cell in cells.tolist()]


def spread(rows: Ints, width: int) -> Ints:
    """At random, as every k-th row of a file whose classes take turns would show one class."""
    count = max(50, SAMPLE_CELLS // width)
    return np.sort(np.random.RandomState(0).permutation(rows)[:count])


def is_numeric(cells: list[str]) -> bool:
    numbers = [bool(marks_of(cell)) for cell in cells if not is_gap(cell)]
    return 2 * sum(numbers) >= len(numbers) > 0


def table_of(grid: Grid, header: bool | None = None, decimal: str | None = None) -> Table:
    """`header` and `decimal` overrule what the cells suggest."""
    if decimal not in (None, *OTHER_MARK):
        raise refusal("bad_decimal", value=str(decimal))
    if grid.names:
        return Table(grid.cells, np.arange(len(grid.cells)), grid.names, ".", grid.notes)

    present = np.not_equal(grid.cells, np.array(None))
    filled = present & (grid.cells != "")
    rows = np.flatnonzero(filled.any(axis=1))
    if not len(rows):
        raise refusal("empty")
    # A row with a lone cell is a title, a footer or a comment, and says nothing about the shape.
    lengths, lone = present.sum(axis=1), filled.sum(axis=1) == 1
    lone[rows] |= is_comment(grid.cells[rows, 0], grid.separator)
    body = rows[~lone[rows]]
    if not len(body):
        raise refusal("few_columns")
    usual = Counter(lengths[body][::-1].tolist()).most_common(1)[0][0]
    width = int(np.flatnonzero(filled[body, :usual].any(axis=0)).max(initial=0)) + 1
    fits = (lengths >= width) & ~filled[:, width:].any(axis=1)

    top, heading_row = find_top(grid.cells[:, :width], rows, fits & ~lone, header)
    above, below = rows[rows < top], rows[rows >= top]
    data = below[~lone[below]]
    for row in data[~fits[data]][:1].tolist():
        raise refusal("ragged", row=str(row + 1), count=int(lengths[row]), usual=usual)
    if not len(data):
        raise refusal("no_rows")

    notes = list(grid.notes)
    if titles := [row + 1 for row in above.tolist() if row != heading_row]:
        notes.append(Note("title", {"rows": listed(titles)}))
    headings = ("",) * width
    if heading_row is None:
        notes.append(Note("no_header"))
    else:
        first, *others = texts(grid.cells[heading_row, :width])
        headings = tuple(map(plain_name, [first.removeprefix("# "), *others]))
        notes.append(Note("header", {"row": str(heading_row + 1)}))
    notes += skipped("stray", (below[lone[below]] + 1).tolist())
    if len(empty := np.setdiff1d(np.arange(data[0], data[-1]), below)):
        notes.append(Note("empty", {"rows": listed(empty + 1)}))
    mark = decimal or grid.decimal or decimal_mark(grid, spread(data, width))
    notes += [Note("decimal_comma")] * (mark == ",")
    return Table(grid.cells, data, headings, mark, tuple(notes))


def is_comment(first: NDArray[Any], separator: str) -> Bools:
    """Not a row that merely starts with an ID such as #12, or with Excel's #N/A."""
    mark = "#" if separator == " " else "# "
    return np.array([cell.startswith(mark) for cell in texts(first)])


def find_top(
    cells: NDArray[Any], rows: Ints, shapely: Bools, header: bool | None
) -> tuple[int, int | None]:
    """The row at which the data starts, and the header's row if there is one."""
    width = cells.shape[1]
    top = {row: texts(cells[row]) for row in rows[:MOST_TITLE_ROWS].tolist()}
    sample = cells[spread(rows[shapely[rows]], width)]
    numeric = [k for k in range(width) if is_numeric(texts(sample[:, k]))]

    def numbers(row: int) -> int:
        return sum(bool(marks_of(cell)) for cell in top[row])

    def words(row: int) -> set[str]:
        return {cell for cell in top[row] if not (is_gap(cell) or marks_of(cell))}

    def names_numbers(row: int) -> bool:
        return any(top[row][k] in words(row) for k in numeric)

    def is_data(row: int) -> bool:
        if shapely[row]:
            return numbers(row) > 0 and not names_numbers(row)
        return numbers(row) >= 2 and not words(row)  # to be refused as ragged, not lost as a title

    first = next(filter(is_data, top), max(top) + 1)
    leading = [row for row in top if row < first]
    candidates = [
        row
        for row in leading
        if (names_numbers(row) or not numeric)
        and 2 * sum(map(bool, top[row])) > width
        and (shapely[row] or top[row][0].startswith("# "))
    ]
    start = next((row for row in top if shapely[row] or row == first), min(top))
    if header is False:
        return start, None
    if candidates:
        # A header has more names than a title above it or a row of units below it.
        row = max(reversed(candidates), key=lambda row: len(words(row)))
        return row + 1, row
    if header or (start in top and is_odd_one_out(top[start], sample[1:])):
        return start + 1, start
    return start, None


def is_odd_one_out(row: list[str], others: NDArray[Any]) -> bool:
    """Whether a row is a header of numbers: the 0, 1, 2 of pandas, or 2019, 2020, class."""
    labelled = tidy(row[-1]) in ("label", "class", "target")
    counting = row == [str(k) for k in range(len(row))] and len(others) >= 10
    return (labelled or counting) and row[-1] not in texts(others[:, -1])


def decimal_mark(grid: Grid, rows: Ints) -> str:
    """The mark of the cells that can be read in only one way."""
    readings = {cell: marks_of(cell) for cell in texts(grid.cells[rows].ravel())}
    votes = Counter(marks[0] for marks in readings.values() if len(marks) == 1)
    if votes:
        return votes.most_common(1)[0][0]
    doubtful = next((cell for cell, marks in readings.items() if marks and "," in cell), None)
    if doubtful and grid.separator != ";":  # semicolons are there because commas are decimal
        raise refusal("doubtful_comma", value=plain_name(doubtful))
    return "," if doubtful else "."
