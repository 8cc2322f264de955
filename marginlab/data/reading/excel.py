"""Workbooks: Excel's .xlsx, .xlsb and .xls, and OpenDocument's .ods."""

import io
import marshal
import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

from marginlab.data.own import plain_name
from marginlab.data.points import DataError
from marginlab.data.reading import sheet_reader
from marginlab.data.reading.grid import TAGGED, Budget, Grid, Kind
from marginlab.data.reading.notes import Note, listed, refusal
from marginlab.native import IN_BROWSER

GLANCE = 50  # rows
TAGS_IN_A_CELL = 4  # <c><v>1</v></c>
ZEROS = re.compile(r"(00+)(_.|;.*)?")  # a number format that pads with zeros
STYLED_ROWS = 2_100  # a whole class list; openpyxl is too slow for many more


def count_cells(archive: ZipFile, budget: Budget) -> None:
    """Counting tags is many times quicker than parsing them."""
    for member in archive.infolist():
        with archive.open(member) as part:
            while chunk := part.read(2**20):
                budget.spend(chunk.count(b"<") / TAGS_IN_A_CELL, TAGGED)


def excel_grid(data: bytes, kind: Kind, sheet: str | None, ending: str) -> Grid:
    """The sheet of that name, or else the first visible one that holds rows of this kind."""
    if IN_BROWSER:
        raise refusal("native.workbook")
    with reader_of(data, ending, sheet) as answer:
        visible, hidden = answer()
        if sheet is not None and sheet not in visible + hidden:
            names = listed(map(plain_name, visible + hidden))
            raise refusal("no_sheet", name=str(sheet), names=names)
        found: dict[str, list[list[Any]]] = {}
        promise: dict[str, int] = {}
        budget = Budget()
        for name in visible + hidden if sheet is None else [sheet]:
            try:
                height, width = answer()
                budget.table(height, width, TAGGED)
                found[name] = answer()
            except DataError as error:
                error.details["sheets"] = (name, *(other for other in visible if other != name))
                raise
            if first := [cells for _, cells in islice(Grid(found[name]).lines(), GLANCE)]:
                promise[name] = kind.promise(first)
                if promise[name] >= 2:
                    break
    if not promise:
        raise refusal("empty")
    chosen = max(promise, key=promise.__getitem__)
    if kind.holds == "entries" and ending == "xlsx":
        restore_zeros(found[chosen], data, chosen)
    notes = (Note("sheet", {"name": plain_name(chosen)}),) if len(visible + hidden) > 1 else ()
    sheets = tuple(dict.fromkeys([chosen, *visible]))
    return Grid(found[chosen], decimal=".", sheets=sheets, notes=notes)


def restore_zeros(rows: list[list[Any]], data: bytes, sheet: str) -> None:
    """calamine gives 123 for a cell that Excel shows as 000123."""
    with ZipFile(io.BytesIO(data)) as archive:
        styles = archive.read("xl/styles.xml") if "xl/styles.xml" in archive.namelist() else b""
    if not re.search(rb'formatCode="00+["_;]', styles):
        return

    from openpyxl import load_workbook  # slow to import

    book = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
    styled = book[sheet].iter_rows(max_row=min(len(rows), STYLED_ROWS), max_col=len(rows[0]))
    digits: dict[int, int] = {}
    for row in rows:
        # Past the styled rows, a column keeps the format that it last had.
        for k, cell in enumerate(next(styled, ())):
            if cell.value is not None:
                zeros = ZEROS.fullmatch(cell.number_format)
                digits[k] = len(zeros[1]) if zeros else 0
        for k, count in digits.items():
            if count and isinstance(row[k], float) and 0 <= row[k] < 1e15 and row[k] % 1 == 0:
                row[k] = str(int(row[k])).zfill(count)
    book.close()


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
