"""Reads delimited text or a workbook as numbered rows of text, and gives no cell a meaning."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any
from zipfile import ZipFile

from numpy.typing import NDArray

from marginlab.data.reading import plain
from marginlab.data.reading.excel import RowCounter
from marginlab.data.reading.formats import decoded, reading_as
from marginlab.data.reading.grid import TEXT, Budget, Grid, check_shape, text_of
from marginlab.data.reading.notes import Note, refusal
from marginlab.data.reading.text_rows import (
    SAMPLE_ROWS,
    SEPARATORS,
    bare_text,
    records,
    unquoted,
    workbook_grid,
)

ZEROS = re.compile(r"(00+)(_.|;.*)?")  # a number format that pads with zeros
STYLED_ROWS = 2_100  # a whole class list; openpyxl is too slow for many more

Line = tuple[int, list[str]]


def text_cells(content: bytes, sheet: str | None = None, encoding: str = "utf-8-sig") -> list[Line]:
    r"""The rows that hold something, numbered from 1. A workbook's dates come as 2026-01-03.

    >>> text_cells(b"ID;Answer\n\n007; -0,5")
    [(1, ['ID', 'Answer']), (3, ['007', '-0,5'])]
    """
    lines, _ = lines_of(content, sheet, encoding, rows_of_table)
    return list(lines)


def lines_of(
    content: bytes, sheet: str | None, encoding: str, wanted: RowCounter
) -> tuple[Iterator[Line], tuple[Note, ...]]:
    """One by one, so that a caller with a lower limit can stop early."""
    if grid := workbook_grid(content, sheet, wanted):
        restore_zeros(grid, content)
        return numbered(map(shown, grid.cells)), grid.notes
    return numbered(delimited(bare_text(decoded(content, encoding)))), ()


def shown(row: NDArray[Any]) -> list[str]:
    """A spreadsheet keeps 15 digits, so a longer number must not pass for an exact ID."""
    return [
        cell if isinstance(cell, str) else text_of(cell, ".") if cell < 1e15 else f"{cell:.14e}"
        for cell in row.tolist()
    ]


def rows_of_table(cells: NDArray[Any]) -> int:
    return int(((cells != "").sum(axis=1) > 1).sum())


def numbered(rows: Iterable[list[str]]) -> Iterator[Line]:
    is_empty = True
    for number, row in enumerate(rows, start=1):
        check_shape(number, len(row))
        if any(cells := [cell.strip() for cell in row]):
            is_empty = False
            yield number, cells
    if is_empty:
        raise refusal("empty")


def delimited(text: str) -> Iterator[list[str]]:
    def rows_split(separator: str) -> int:
        rows = islice((row for row in records(text, separator) if any(row)), SAMPLE_ROWS)
        # A wrong separator leaves quotes that are not round a whole cell.
        return sum(len(row) > 1 and not any(map(is_torn, row)) for row in rows)

    # Of equals the first is taken, as a comma may be a decimal mark or part of a name.
    separator = max((mark for mark in SEPARATORS if mark in text), key=rows_split, default=",")
    budget = Budget()
    budget.spend(text.count(separator), TEXT)
    with reading_as("CSV"):
        yield from plain.records(text, separator, budget)


def is_torn(cell: str) -> bool:
    return '"' in cell and unquoted(cell) == cell


def restore_zeros(grid: Grid, content: bytes) -> None:
    """calamine gives 123 for a cell that Excel shows as 000123."""
    if not content.startswith(b"PK"):
        return
    with reading_as("Excel (.xlsx)"), ZipFile(io.BytesIO(content)) as archive:
        styles = archive.read("xl/styles.xml") if "xl/styles.xml" in archive.namelist() else b""
        if not re.search(rb'formatCode="00+["_;]', styles) or not grid.cells.size:
            return

        from openpyxl import load_workbook  # slow to import

        book = load_workbook(io.BytesIO(content), read_only=True, keep_links=False)
        height, width = grid.cells.shape
        styled = book[grid.sheets[0]].iter_rows(max_row=min(height, STYLED_ROWS), max_col=width)
        digits: dict[int, int] = {}
        for row in grid.cells:
            # Past the styled rows, a column keeps the format that it last had.
            for k, cell in enumerate(next(styled, ())):
                if cell.value is not None:
                    zeros = ZEROS.fullmatch(cell.number_format)
                    digits[k] = len(zeros[1]) if zeros else 0
            for k, count in digits.items():
                if count and isinstance(row[k], float) and 0 <= row[k] < 1e15 and row[k] % 1 == 0:
                    row[k] = str(int(row[k])).zfill(count)
        book.close()
