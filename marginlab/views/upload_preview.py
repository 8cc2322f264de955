"""The first rows of a file, as a table."""

from collections.abc import Iterable, Sequence

from learners.geometry import Floats
from marginlab.data.own import plain_name
from marginlab.data.reading.choosing import Reading
from marginlab.data.reading.grid import Grid, texts
from marginlab.data.reading.table import Table
from marginlab.text import Catalogue
from marginlab.views import controls
from marginlab.views.controls import Control

PREVIEW_ROWS, PREVIEW_FEATURES = 200, 4
GLIMPSE_ROWS, GLIMPSE_COLUMNS = 30, 12  # of the cells as they are


def reading_preview(table: Table, reading: Reading, text: Catalogue) -> Control:
    """The columns that are used, beside what each row has become. Of many, the first and last."""
    points, features, rows = reading.points, reading.columns.features, table.rows[:PREVIEW_ROWS]
    is_wide = len(features) > PREVIEW_FEATURES

    def abridged(cells: Sequence[str]) -> list[str]:
        return [*cells[: PREVIEW_FEATURES - 2], "…", cells[-1]] if is_wide else list(cells)

    def outcome(x: Floats, y: float) -> str:
        place = ", ".join(abridged([f"{value:g}" for value in x]))
        label = f"{y:.0f}" if points.is_multiclass else f"{y:+.0f}"
        return f"({place})  {label}".replace("-", "−")

    outcomes = {
        row: outcome(x, y)
        for row, x, y in zip(reading.rows[:PREVIEW_ROWS], points.X, points.y, strict=False)
    }
    columns = [*features, reading.columns.label]
    lines = [
        [
            str(row + 1),
            *map(plain_name, [*abridged(cells), label]),
            outcomes.get(row, text("upload.skipped")),
        ]
        for row, *cells, label in zip(rows, *(table.column(k, rows) for k in columns), strict=True)
    ]
    *names, label = map(table.name, columns)
    headings = [text("upload.row"), *abridged(names), label, text("upload.read_as")]
    return controls.table(headings, lines)


def cells_preview(table: Table, marked: Sequence[int], text: Catalogue) -> Control:
    """The marked columns, and as many of the others as there is room for."""
    wanted = dict.fromkeys([*marked, *range(len(table.headings))])
    columns = sorted(list(wanted)[:GLIMPSE_COLUMNS])
    headings = [text("upload.row"), *map(table.name, columns)]
    rows = table.rows[:GLIMPSE_ROWS].tolist()
    places = (place + 1 for place, k in enumerate(columns) if k in marked)
    return controls.table(headings, lines_of(table.grid, rows, columns), places)


def grid_preview(grid: Grid, marked: int, text: Catalogue) -> Control:
    """For cells in which no table was found: from just above the marked row, if there is one."""
    rows = range(len(grid.cells))[max(0, marked - 3) :][:GLIMPSE_ROWS]
    columns = list(range(grid.cells.shape[1])[:GLIMPSE_COLUMNS])
    headings = [text("upload.row"), *(f"#{k}" for k in columns)]
    place = rows.index(marked) if marked in rows else None
    return controls.table(headings, lines_of(grid, rows, columns), row=place)


def lines_of(grid: Grid, rows: Iterable[int], columns: list[int]) -> list[list[str]]:
    return [[str(row + 1), *map(plain_name, texts(grid.cells[row, columns]))] for row in rows]
