"""Tells the formats apart by their content, since endings are often missing or wrong."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from learners.options import MAX_POINTS
from marginlab.data.own import plain_name
from marginlab.data.points import DataError
from marginlab.data.reading.arff import arff_grid, is_arff
from marginlab.data.reading.excel import RowCounter, count_cells, excel_grid
from marginlab.data.reading.foreign import refuse_foreign
from marginlab.data.reading.grid import PACKED, Budget, Grid, check_shape
from marginlab.data.reading.matlab import matlab_grid
from marginlab.data.reading.notes import refusal
from marginlab.data.reading.numpy_files import npy_grid, npz_grid
from marginlab.data.reading.plain import delimited_grid, is_libsvm, libsvm_grid

MAX_BYTES = 20 * 2**20
HOPELESS_LINES = 10 * MAX_POINTS  # refused unread, where reading would take seconds
CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19]")
# Documents that are ZIP archives, by the folder that they keep their parts in.
ZIPPED_DOCUMENTS = {"word": "Word", "ppt": "PowerPoint", "Index": "Numbers"}


def read_grid(data: bytes, sheet: str | None, encoding: str, subsampling: bool) -> Grid:
    if len(data) > MAX_BYTES:
        raise refusal("too_big", limit=MAX_BYTES // 2**20)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        with reading_as("Excel (.xls)", "old_excel"):
            return excel_grid(data, sheet, "xls")
    if data.startswith(b"PK\x03\x04"):
        with reading_as("ZIP (.xlsx, .ods, .npz)"):
            return zipped_grid(data, sheet)
    if data.startswith(b"MATLAB") and data[126:128] in (b"IM", b"MI"):
        with reading_as("MATLAB"):
            return matlab_grid(data, sheet)
    if data.startswith(b"\x93NUMPY"):
        with reading_as("NumPy (.npy)"):
            return npy_grid(data)
    refuse_foreign(data)
    return text_grid(decoded(data, encoding), subsampling)


def zipped_grid(data: bytes, sheet: str | None, wanted: RowCounter | None = None) -> Grid:
    """With `wanted`, only a workbook will do."""
    budget = Budget()
    budget.spend(data.count(b"PK\x01\x02"), PACKED)  # each entry of the directory starts so
    with ZipFile(io.BytesIO(data)) as archive:
        members, names = archive.infolist(), archive.namelist()
        folders = {name.partition("/")[0] for name in names}
        for folder in folders & ZIPPED_DOCUMENTS.keys():
            raise refusal("foreign", kind=ZIPPED_DOCUMENTS[folder])
        # Python unpacks the other methods in one piece, whatever size was declared.
        if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
            raise refusal("archive", kind="ZIP")
        budget.unpack(sum(member.file_size for member in members))
        if folders & {"xl", "content.xml"}:
            excel = "xlsb" if "xl/workbook.bin" in names else "xlsx"
            kind, ending = ("Excel", excel) if "xl" in folders else ("OpenDocument", "ods")
            with reading_as(f"{kind} (.{ending})"):
                count_cells(archive, budget)
                return excel_grid(data, sheet, ending, wanted)
        if any(name.endswith(".npy") for name in names):
            if wanted:
                raise refusal("foreign", kind="NumPy (.npz)")
            with reading_as("NumPy (.npz)"):
                return npz_grid(archive, budget, sheet)
    raise refusal("archive", kind="ZIP")


def text_grid(text: str, subsampling: bool) -> Grid:
    text = io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True).rstrip("\n")
    lines = text.count("\n") + 1
    check_shape(lines, 1)
    if not subsampling and lines > HOPELESS_LINES:
        raise refusal("many_lines", count=lines, limit=MAX_POINTS)
    if is_arff(text):
        with reading_as("ARFF"):
            return arff_grid(text)
    if is_libsvm(text):
        with reading_as("LIBSVM"):
            return libsvm_grid(text)
    with reading_as("CSV"):
        return delimited_grid(text)


def decoded(data: bytes, encoding: str) -> str:
    try:
        text = data.decode(encoding)
    except (UnicodeError, LookupError):
        raise refusal("not_text", encoding=encoding.upper().removesuffix("-SIG")) from None
    if CONTROL_CHARACTER.search(text):
        raise refusal("binary")
    if not text.strip():
        raise refusal("empty")
    return text


@contextmanager
def reading_as(kind: str, code: str = "damaged") -> Iterator[None]:
    """The libraries meet a damaged file with errors of every type."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except DataError:
        raise
    except Exception as error:
        cause = plain_name(str(error) or type(error).__name__)
        raise refusal(code, kind=kind, cause=cause) from error
