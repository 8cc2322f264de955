"""Finds the table in a grid: its header, its rows of data and its decimal mark."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learners.geometry import Bools, Ints
from learners.options import MAX_POINTS
from marginlab.cache import cached_property
from marginlab.data.own import plain_name
from marginlab.data.reading.cells import OTHER_MARK, SHARES, figure_of, is_gap, marks_of, tidy
from marginlab.data.reading.columns import Column, is_numeric, words_of
from marginlab.data.reading.grid import LONGEST_CELL, MAX_ROWS, Grid, Kind, texts
from marginlab.data.reading.layout import Shape, footer, shape_of
from marginlab.data.reading.notes import Note, listed, refusal, skipped

SAMPLE_CELLS = 30_000  # guesses look at no more, so they cost the same for any file
FEWEST_SAMPLE_ROWS = 30
MOST_TITLE_ROWS = 40


@dataclass(frozen=True, eq=False)
class Table:
    grid: Grid
    rows: Ints  # those that hold data, from 0
    headings: tuple[str, ...]  # one for each column; empty where the file gives none
    decimal: str = "."
    notes: tuple[Note, ...] = ()
    aside: frozenset[int] = frozenset()  # columns that are used only if they are asked for

    def column(self, k: int, rows: Ints | None = None) -> list[str]:
        return texts(self.grid.cells[self.rows if rows is None else rows, k], self.decimal)

    @cached_property
    def columns(self) -> dict[int, Column]:
        """Those that hold something, on a sample of rows from all through the file."""
        rows = spread(self.rows, len(self.headings))
        names = [*map(words_of, self.headings)]
        return {
            k: Column(k, name, cells, self.decimal, follows_x=k > 0 and names[k - 1] == "x")
            for k, name in enumerate(names)
            if k not in self.aside and any(cells := self.column(k, rows))
        }

    def name(self, k: int) -> str:
        """For messages. Positions count from 0, as `read_points` takes them."""
        return self.headings[k] or f"#{k}"

    def menu_name(self, k: int) -> str:
        is_twin = self.headings[k] and self.headings.count(self.headings[k]) > 1
        return f"{self.name(k)} (#{k})" if is_twin else self.name(k)

    def names(self, columns: Iterable[int]) -> str:
        return listed(map(self.name, columns))


def points_kind(is_subsampled: bool) -> Kind:
    """Far too many lines are refused unread, as reading them would take seconds."""

    def promise(rows: Sequence[list[str]]) -> int:
        full = (cells for row in rows if len(cells := [*filter(None, row)]) >= 3)
        return sum(sum(bool(marks_of(cell)) for cell in row[:50]) >= 2 for row in full)

    return Kind("numbers", promise, MAX_ROWS if is_subsampled else 10 * MAX_POINTS)


def position(headings: Sequence[str], column: int | str, **details: object) -> int:
    """A name is matched exactly if it can be, then in any letter case, then as a position."""
    if isinstance(column, str):
        for spelt in (plain_name, tidy, words_of):
            found = [k for k, name in enumerate(headings) if name and spelt(name) == spelt(column)]
            if len(found) > 1:
                raise refusal(
                    "twin_columns", name=plain_name(column), names=listed(found), **details
                )
            if found:
                return found[0]
    number = re.fullmatch(r"#?(-?[0-9]{1,9})", str(column))
    if number and -len(headings) <= int(number[1]) < len(headings):
        return int(number[1]) % len(headings)
    names = listed(plain_name(name) or f"#{k}" for k, name in enumerate(headings))
    raise refusal("no_column", name=plain_name(column), names=names, **details)


def spread(rows: Ints, width: int) -> Ints:
    """At random, as every k-th row of a file whose classes take turns would show one class."""
    count = max(FEWEST_SAMPLE_ROWS, SAMPLE_CELLS // width)
    return np.sort(np.random.RandomState(0).permutation(rows)[:count])


def table_of(grid: Grid, header: bool | None = None, decimal: str | None = None) -> Table:
    """`header` and `decimal` overrule what the cells suggest."""
    if decimal not in (None, *OTHER_MARK):
        raise refusal("bad_decimal", value=str(decimal))
    if grid.names:
        return Table(grid, np.arange(len(grid.rows)), grid.names, ".", grid.notes)

    shape = shape_of(grid)
    rows, lone, fits = shape.rows, shape.lone, shape.fits
    telling = grid.cells[:, shape.telling]
    sample = telling[spread(rows[(fits & ~lone)[rows]], len(shape.telling))]
    numeric = [k for k in range(len(shape.telling)) if is_numeric(texts(sample[:, k]))]
    top, heading_row = find_top(telling, rows, fits & ~lone, header, sample, numeric)
    headings = headings_in(grid, heading_row, shape.width)
    if heading_row is None and header is not False and has_short_header(grid, shape, top):
        heading_row, headings = top - 1, ("", *headings_in(grid, top - 1, shape.width - 1))
    above, below = rows[rows < top], rows[rows >= top]

    data = below[~lone[below]]
    foot = footer(telling, data, shape, numeric)
    data = data[: len(data) - len(foot)]
    for row in data[~fits[data]][:1].tolist():
        raise refusal("ragged", row=str(row + 1), count=int(shape.lengths[row]), usual=shape.usual)
    if not len(data):
        raise refusal("no_rows")

    notes = list(grid.notes)
    if titles := [row + 1 for row in above.tolist() if row != heading_row]:
        notes.append(Note("title", {"rows": listed(titles)}))
    if heading_row is None:
        notes.append(Note("no_header"))
    else:
        notes.append(Note("header", {"row": str(heading_row + 1)}))
    if aside := sorted(shape.beside | unheaded(shape.filled[data], headings)):
        notes.append(Note("beside", {"names": listed(f"#{k}" for k in aside)}))
    if foot:
        notes.append(Note("footer", {"rows": listed(row + 1 for row in foot)}))
    notes += skipped("stray", (below[lone[below]] + 1).tolist())
    if len(empty := np.setdiff1d(np.arange(data[0], data[-1]), below, assume_unique=True)):
        notes.append(Note("empty", {"rows": listed(empty + 1)}))
    cells = grid.cells[spread(data, shape.width), : shape.width]
    written = [cell[:LONGEST_CELL] for cell in cells.flat if type(cell) is str]
    mark = decimal or decimal_mark(grid, written)
    notes += [Note("decimal_comma")] * (mark == ",")
    return Table(grid, data, headings, mark, tuple(notes), frozenset(aside))


def headings_in(grid: Grid, row: int | None, width: int) -> tuple[str, ...]:
    if row is None:
        return ("",) * width
    first, *others = texts(grid.cells[row, :width])
    return tuple(map(plain_name, [first.removeprefix("# "), *others]))


def has_short_header(grid: Grid, shape: Shape, top: int) -> bool:
    """R writes no heading over its row names, so its header is one cell short."""
    if top == 0 or not shape.lengths[top - 1] == shape.width - 1 >= 3:
        return False
    headings = texts(grid.cells[top - 1, : shape.width - 1])
    names = texts(grid.cells[top : top + MOST_TITLE_ROWS, 0])
    return (
        all(cell and cell[0] != "#" and not marks_of(cell) for cell in headings)
        and all(cell.isdecimal() or not marks_of(cell) for cell in names)
        and len(set(names)) == len(names)
    )


def unheaded(filled: Bools, headings: tuple[str, ...]) -> set[int]:
    """Columns of notes that touch the table: they have no heading, and many gaps."""
    if sum(map(bool, headings)) < 3:
        return set()
    shares = filled.mean(axis=0)
    return {k for k, heading in enumerate(headings) if not heading and 0 < shares[k] < 0.9}


def find_top(
    cells: NDArray[Any],
    rows: Ints,
    shapely: Bools,
    header: bool | None,
    sample: NDArray[Any],
    numeric: list[int],
) -> tuple[int, int | None]:
    """The row at which the data starts, and the header's row if there is one."""
    width = cells.shape[1]
    top = {row: texts(cells[row]) for row in rows[:MOST_TITLE_ROWS].tolist()}

    def numbers(row: int) -> int:
        return sum(bool(marks_of(cell)) for cell in top[row])

    @cache
    def words(row: int) -> set[str]:
        return {cell for cell in top[row] if not (is_gap(cell) or marks_of(cell))}

    def names_numbers(row: int) -> bool:
        return any(top[row][k] in words(row) for k in numeric)

    def is_data(row: int) -> bool:
        if shapely[row]:
            return numbers(row) > 0 and not names_numbers(row)
        return numbers(row) >= 2 and not words(row)  # to be refused as ragged, not lost as a title

    first = next(filter(is_data, top), max(top) + 1)
    start = next((row for row in top if shapely[row] or row == first), min(top))
    leading = [row for row in top if row < first]
    candidates = [
        row
        for row in leading
        if (names_numbers(row) if numeric else row == start)
        and 2 * sum(map(bool, top[row])) > width
        and (shapely[row] or top[row][0].startswith("# "))
    ]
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


def decimal_mark(grid: Grid, cells: list[str]) -> str:
    """The mark of the cells that can be read in only one way."""
    readings = {cell: marks_of(cell) for cell in dict.fromkeys(cells)}
    votes = Counter(marks[0] for marks in readings.values() if len(marks) == 1)
    if votes:
        return votes.most_common(1)[0][0]
    numbers = [cell for cell, marks in readings.items() if marks]
    for figure, unit in map(figure_of, numbers):  # money has two decimals at most, not three
        if unit and unit not in SHARES:
            if "," in figure:
                return "."
            if "." in figure and unit not in ("$", "£"):
                return ","
    if grid.decimal:
        return grid.decimal
    doubtful = next((cell for cell in numbers if "," in cell), None)
    if doubtful and grid.separator != ";":  # semicolons are there because commas are decimal
        raise refusal("doubtful_comma", value=plain_name(doubtful))
    return "," if doubtful else "."
