"""Excel workbooks."""

import io
import zipfile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from marginlab.data.own import plain_name
from marginlab.data.reading.cells import marks_of
from marginlab.data.reading.grid import Grid, check_shape, check_unpacked
from marginlab.data.reading.notes import Note, listed, refusal

MAX_SHEET_ROWS = 100_000  # a sheet has to be read whole, at about 20,000 rows a second
GLANCE = 50  # rows


def excel_grid(data: bytes, sheet: str | None) -> Grid:
    """The sheet of that name, or else the first that has a row with two numbers."""
    import pandas as pd

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_unpacked(sum(member.file_size for member in archive.infolist()))
    with pd.ExcelFile(io.BytesIO(data), engine="openpyxl") as book:
        # Noted first, as pandas forgets a sheet's declared size when it reads it.
        shapes = {page.title: (page.max_row, page.max_column) for page in book.book.worksheets}
        if sheet is not None and sheet not in shapes:
            raise refusal("no_sheet", name=str(sheet), names=listed(map(plain_name, shapes)))

        def cells(name: str, rows: int) -> NDArray[Any]:
            frame = book.parse(name, header=None, dtype=object, na_filter=False, nrows=rows)
            return frame.fillna("").to_numpy()

        usable = [name for name in shapes if has_numbers(cells(name, GLANCE))]
        chosen = sheet or next(iter(usable or shapes))
        rows, columns = (size or 0 for size in shapes[chosen])
        check_rows(rows)
        check_shape(rows, columns)
        found = cells(chosen, MAX_SHEET_ROWS + 1)
    check_rows(len(found))
    notes = (Note("sheet", {"name": plain_name(chosen)}),) if len(shapes) > 1 else ()
    return Grid(found, decimal=".", sheets=tuple(dict.fromkeys([chosen, *usable])), notes=notes)


def has_numbers(cells: NDArray[Any]) -> bool:
    return any(np.count_nonzero([len(marks_of(str(cell))) for cell in row]) >= 2 for row in cells)


def check_rows(rows: int) -> None:
    if rows > MAX_SHEET_ROWS:
        raise refusal("long_sheet", limit=MAX_SHEET_ROWS)
