"""From bytes to a grid of cells. The content tells the format, as endings are often wrong."""

import io
import json
import re
import warnings
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from marginlab.data.own import plain_name
from marginlab.data.points import DataError
from marginlab.data.reading.arff import arff_grid, is_arff
from marginlab.data.reading.delimited import delimited_grid, lines_in
from marginlab.data.reading.excel import count_cells, excel_grid
from marginlab.data.reading.foreign import refuse_foreign
from marginlab.data.reading.grid import ENTRIES, PACKED, Budget, Grid, Kind
from marginlab.data.reading.labelled_lines import fasttext_grid, is_fasttext, is_libsvm, libsvm_grid
from marginlab.data.reading.matlab import matlab_grid
from marginlab.data.reading.notes import refusal
from marginlab.data.reading.numpy_files import npy_grid, npz_grid

MAX_BYTES = 20 * 2**20
UNICODE = "utf-8-sig"  # The default encoding. It takes UTF-16 and UTF-32 as well.
# Those that the menus offer.
ENCODINGS = (UNICODE, "cp1252", "cp932", "euc_jp", "gb18030", "cp949", "cp1250", "cp1251")
CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19]")
# Documents that are ZIP archives, by the folder that they keep their parts in.
ZIPPED_DOCUMENTS = {"word": "Word", "ppt": "PowerPoint", "Index": "Numbers"}


def read_grid(
    data: bytes, kind: Kind = ENTRIES, sheet: str | None = None, encoding: str = UNICODE
) -> Grid:
    r"""
    >>> [*read_grid("ID;Answer\n\n007; -0,5".encode("utf-16")).lines()]
    [(1, ['ID', 'Answer']), (3, ['007', '-0,5'])]
    """
    if len(data) > MAX_BYTES:
        raise refusal("too_big", limit=MAX_BYTES // 2**20)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        with reading_as("Excel (.xls)", "old_excel"):
            return excel_grid(data, kind, sheet, "xls")
    if data.startswith(b"PK\x03\x04"):
        with reading_as("ZIP (.xlsx, .ods, .npz)"):
            return zipped_grid(data, kind, sheet)
    if data.startswith(b"MATLAB") and data[126:128] in (b"IM", b"MI"):
        with reading_arrays("MATLAB", kind):
            return matlab_grid(data, sheet)
    if data.startswith(b"\x93NUMPY"):
        with reading_arrays("NumPy (.npy)", kind):
            return npy_grid(data)
    refuse_foreign(data)
    return text_grid(decoded(data, encoding), kind)


def zipped_grid(data: bytes, kind: Kind, sheet: str | None) -> Grid:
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
            name, ending = ("Excel", excel) if "xl" in folders else ("OpenDocument", "ods")
            with reading_as(f"{name} (.{ending})"):
                count_cells(archive, budget)
                return excel_grid(data, kind, sheet, ending)
        if any(name.endswith(".npy") for name in names):
            with reading_arrays("NumPy (.npz)", kind):
                return npz_grid(archive, budget, sheet)
    raise refusal("archive", kind="ZIP")


def text_grid(text: str, kind: Kind) -> Grid:
    if CONTROL_CHARACTER.search(text):
        raise refusal("binary")
    if not re.search(r"[^\s,;|]", text):
        raise refusal("empty")
    lines = lines_in(text, kind)
    if is_arff(text):
        with reading_as("ARFF"):
            return arff_grid("\n".join(lines))
    if kind.holds == "numbers" and is_libsvm(lines):
        with reading_as("LIBSVM"):
            return libsvm_grid("\n".join(lines))
    if kind.holds == "texts" and is_fasttext(lines):
        return fasttext_grid(lines)
    return delimited_grid(lines, kind)


def decoded(data: bytes, encoding: str) -> str:
    """A code page is never guessed: detectors take a lone £ for Japanese or for Russian."""
    try:
        return data.decode(json.detect_encoding(data) if encoding == UNICODE else encoding)
    except UnicodeDecodeError as error:
        row = len((error.object[: error.start] + b".").splitlines())
        code = "binary" if b"\0" in data else "not_text"
        raise refusal(code, row=str(row), encoding=encoding.upper().removesuffix("-SIG")) from None
    except (LookupError, ValueError, TypeError):
        raise refusal("bad_encoding", name=plain_name(ascii(encoding))) from None


def reading_arrays(name: str, kind: Kind) -> AbstractContextManager[None]:
    if kind.holds != "numbers":
        raise refusal("foreign", kind=name)
    return reading_as(name)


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
