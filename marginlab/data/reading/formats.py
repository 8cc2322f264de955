"""Tells the formats apart by their content, since endings are often missing or wrong."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from learners.options import MAX_POINTS
from marginlab.data.own import plain_name
from marginlab.data.points import DataError
from marginlab.data.reading.excel import excel_grid
from marginlab.data.reading.grid import Grid
from marginlab.data.reading.matlab import matlab_grid
from marginlab.data.reading.notes import refusal
from marginlab.data.reading.plain import delimited_grid, is_libsvm, libsvm_grid

MAX_BYTES = 20 * 2**20
HOPELESS_LINES = 10 * MAX_POINTS  # refused unread, where reading would take seconds
CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19]")


def read_grid(data: bytes, sheet: str | None, encoding: str, subsampling: bool) -> Grid:
    if len(data) > MAX_BYTES:
        raise refusal("too_big", limit=MAX_BYTES // 2**20)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise refusal("old_excel")
    if data.startswith(b"PK\x03\x04"):
        with reading_as("Excel (.xlsx)"):
            return excel_grid(data, sheet)
    if data.startswith(b"MATLAB") and data[126:128] in (b"IM", b"MI"):
        with reading_as("MATLAB"):
            return matlab_grid(data)
    text = decoded(data, encoding)
    if not subsampling and (lines := text.count("\n")) > HOPELESS_LINES:
        raise refusal("many_lines", count=lines, limit=MAX_POINTS)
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
def reading_as(kind: str) -> Iterator[None]:
    """The libraries meet a damaged file with errors of every type."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except DataError:
        raise
    except Exception as error:
        cause = plain_name(str(error) or type(error).__name__)
        raise refusal("damaged", kind=kind, cause=cause) from error
