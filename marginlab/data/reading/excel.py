"""Workbooks: Excel's .xlsx, .xlsb and .xls, and OpenDocument's .ods."""

import marshal
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray

from marginlab.data.own import plain_name
from marginlab.data.points import DataError
from marginlab.data.reading import sheet_reader
from marginlab.data.reading.cells import marks_of
from marginlab.data.reading.grid import TAGGED, Budget, Grid, texts
from marginlab.data.reading.notes import Note, listed, refusal

GLANCE = 50  # rows, and columns
TAGS_IN_A_CELL = 4  # <c><v>1</v></c>

RowCounter = Callable[[NDArray[Any]], int]  # how many rows of a sheet are of the kind wanted


def count_cells(archive: ZipFile, budget: Budget) -> None:
    """Counting tags is many times quicker than parsing them."""
    for member in archive.infolist():
        with archive.open(member) as part:
            while chunk := part.read(2**20):
                budget.spend(chunk.count(b"<") / TAGS_IN_A_CELL, TAGGED)


def excel_grid(
    data: bytes, sheet: str | None, ending: str = "xlsx", wanted: RowCounter | None = None
) -> Grid:
    """The sheet of that name, or else the first visible one with wanted rows, or with numbers."""
    with reader_of(data, ending, sheet) as answer:
        visible, hidden = answer()
        if sheet is not None and sheet not in visible + hidden:
            names = listed(map(plain_name, visible + hidden))
            raise refusal("no_sheet", name=str(sheet), names=names)
        found: dict[str, NDArray[Any]] = {}
        promise: dict[str, tuple[int, bool]] = {}
        budget = Budget()
        for name in visible + hidden if sheet is None else [sheet]:
            try:
                rows, columns = answer()
                budget.table(rows, columns, TAGGED)
                found[name] = np.array(answer(), dtype=object).reshape(rows, columns)
            except DataError as error:
                error.details["sheets"] = (name, *(other for other in visible if other != name))
                raise
            promise[name] = (wanted or rows_of_numbers)(found[name]), rows > 0
            if promise[name][0] >= 2:
                break
    if not found:
        raise refusal("empty")
    chosen = max(found, key=lambda name: promise[name])
    notes = (Note("sheet", {"name": plain_name(chosen)}),) if len(visible + hidden) > 1 else ()
    sheets = tuple(dict.fromkeys([chosen, *visible]))
    return Grid(found[chosen], decimal=".", sheets=sheets, notes=notes)


def rows_of_numbers(cells: NDArray[Any]) -> int:
    """How many of the first rows could be points: three cells, of which two are numbers."""
    filled = cells != ""
    rows = np.flatnonzero(filled.sum(axis=1) >= 3)[:GLANCE]
    glanced = (texts(cells[row, filled[row]][:GLANCE]) for row in rows)
    return sum(sum(bool(marks_of(cell)) for cell in row) >= 2 for row in glanced)


@contextmanager
def reader_of(data: bytes, ending: str, sheet: str | None) -> Iterator[Callable[[], Any]]:
    """A function that waits for the next answer of `sheet_reader`."""
    with (
        TemporaryDirectory() as folder,
        subprocess.Popen(
            [sys.executable, "-P", sheet_reader.__file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, filter(None, sys.path)))},
        ) as process,
    ):
        assert process.stdin and process.stdout
        output = process.stdout

        def answer() -> Any:
            try:
                said = marshal.loads(marshal.load(output))
            except EOFError:
                raise too_costly() from None
            if isinstance(said, str):
                raise too_costly() if "limit exceeded" in said else ValueError(said)
            return said

        try:
            # Without a name to tell the format by, calamine keeps the cause of a failure to itself.
            path = Path(folder, f"book.{ending}")
            path.write_bytes(data)
            marshal.dump((str(path), None if sheet is None else str(sheet)), process.stdin)
            process.stdin.close()
            yield answer
        finally:
            process.kill()


def too_costly() -> DataError:
    memory, seconds = sheet_reader.MAX_MEMORY // 2**20, sheet_reader.MAX_SECONDS
    return refusal("vast_sheet", limit=TAGGED.limit, memory=memory, seconds=seconds)
