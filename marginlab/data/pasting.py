"""Text that is pasted into the table of typed points: its cells, and where they go."""

import re
from typing import Any, NamedTuple

from learners import InputError
from learners.options import MAX_CLASSES
from marginlab.data.own import MAX_FEATURES, MAX_VALUES
from marginlab.data.points import Points
from marginlab.data.reading import reading_of
from marginlab.data.reading.choosing import Choices
from marginlab.data.reading.delimited import delimited_grid, lines_in
from marginlab.data.reading.grid import Kind
from marginlab.data.typed import MAX_ROWS, Row, rows_in
from marginlab.data.typed_numbers import readings_of

NUMBERS = Kind("numbers")
USUAL_LABELS = {-1, 0, 1, 2, 3}

Cells = list[list[str]]


class Paste(NamedTuple):
    text: str
    row: int  # of the cursor, from 0
    column: int


def paste_in(message: Any) -> Paste:
    match message:
        case {"text": str(text), "row": int(row), "column": int(column)} if (
            0 <= row <= MAX_ROWS and column >= 0
        ):
            return Paste(text, row, column)
    raise InputError("the pasted text has no place in the table")


def whole_table(paste: Paste) -> Points | None:
    """A header or a label in the first column shows a table of its own, which is read as a file."""
    if paste.row or paste.column:
        return None
    cells = pasted_cells(paste.text)
    if len(cells) < 2 or len(cells[0]) < 2 or not cells[0][0] or readings_of(cells[0][0]):
        return None
    try:
        points = reading_of(paste.text.encode(), Choices("all", classes="all"))[0].points
    except InputError:  # It goes into the cells, where it can be mended.
        return None
    return points if points.dimension <= MAX_FEATURES and points.X.size <= MAX_VALUES else None


def rows_after(rows: list[Row], paste: Paste) -> list[Row]:
    cells = [[*each.values()] for each in rows]
    return rows_in(placed(cells, pasted_cells(paste.text), paste.row, paste.column))


def pasted_cells(text: str) -> Cells:
    r"""As a file would be split, except that a paste may be a single column.

    >>> pasted_cells("1,5\n2 2/3"), pasted_cells("5,0\n7,1")
    ([['1,5'], ['2 2/3']], [['5', '0'], ['7', '1']])
    """
    lines = [line.strip(" ") for line in lines_in(text, NUMBERS)]
    grid = delimited_grid(lines, NUMBERS)
    rows_in(grid.rows)  # It refuses what is past the table's limits.
    filled = [*filter(None, lines)]
    # 1,5 is a number, unless the lines around it show that their commas stand before a label.
    endings = {line.rpartition(",")[2] for line in filled}
    are_numbers = all(readings_of(line) and not re.search(r"\t|,\d+,\d+$", line) for line in filled)
    are_names = grid.separator == " " and not any(row and readings_of(row[0]) for row in grid.rows)
    if are_names or (are_numbers and endings not in ({"0", "1"}, {"0", "1", "2"})):
        return [[line] for line in lines]
    width = max((k + 1 for row in grid.rows for k, cell in enumerate(row) if cell), default=1)
    return [(row + [""] * width)[:width] for row in grid.rows]


def placed(cells: Cells, pasted: Cells, row: int, column: int) -> Cells:
    """Whole rows go in whole, wherever the cursor is, and set the width. A block goes in at it."""
    width, new_width = len(cells[0]) if cells else 3, len(pasted[0])
    is_first = not any(map(any, cells[:row]))
    opens_table = is_first and new_width > 1 and ends_in_labels(pasted)
    if new_width >= width or (opens_table and (column == 0 or column + new_width > width)):
        if new_width != width and is_first:  # These are another set of points.
            return pasted
        # The rows above wait for the features that they lack.
        cells = [[*each[:-1], *[""] * (new_width - width), each[-1]] for each in cells]
        width, column = new_width, 0
    cells += [[""] * width for _ in range(row + len(pasted) - len(cells))]
    for old, new in zip(cells[row:], pasted, strict=False):
        old[column : column + new_width] = new[: max(0, width - column)]
    return cells


def ends_in_labels(pasted: Cells) -> bool:
    """Whether the last column is plainly labels: words, the usual numbers, or a few that recur."""
    values = {row[-1] for row in pasted}
    are_usual = all(set(readings_of(cell)) <= USUAL_LABELS for cell in values)
    are_few = len(values) <= MAX_CLASSES + 1  # with a heading
    return len(pasted) > 1 and are_few and (are_usual or 2 * len(values) <= len(pasted))
