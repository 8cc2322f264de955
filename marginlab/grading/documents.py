"""The files that grading reads and writes, as bytes: JSON, workbooks, pages and archives."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.utils import get_column_letter

from marginlab.export.tables import inert
from marginlab.text.markup import rendered

NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
Files = dict[str, bytes]


class Unreadable(Exception):
    def __init__(self, why: str) -> None:
        super().__init__(why)
        self.why = why  # such as damaged, foreign, large or newer


def document_in(content: bytes, kind: str, version: int, largest: int) -> dict[str, Any]:
    """Of that version or an earlier one. Parsed, JSON can take thirty times its size."""
    if len(content) > largest:
        raise Unreadable("large")
    try:
        document = json.loads(content)
    except (ValueError, RecursionError):
        is_ours = kind.encode() in content[:200] or not content.strip()
        raise Unreadable("damaged" if is_ours else "foreign") from None
    if not isinstance(document, dict) or document.get("format") != kind:
        raise Unreadable("foreign")
    if type(document.get("version")) is not int or document["version"] < 1:
        raise Unreadable("damaged")
    if document["version"] > version:
        raise Unreadable("newer")
    return document


def html_page(title: str, papers: str, language: str) -> bytes:
    page = rendered("grading/page.html", title=title, papers=papers, language=language)
    return page.encode(errors="replace")


def csv_file(rows: Iterable[Sequence[object]], encoding: str = "utf-8-sig") -> bytes:
    out = io.StringIO()
    cells = ([inert(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(cells)
    return out.getvalue().encode(encoding, errors="replace")


def workbook(rows: Iterable[Sequence[object]], widths: Sequence[int], head: int = 1) -> bytes:
    """Text stays text, also what is typed later: 007 keeps its zeros, and 1/3 is no date."""
    book, out = Workbook(), io.BytesIO()
    sheet = book.active
    for k, width in enumerate(widths, start=1):
        column = sheet.column_dimensions[get_column_letter(k)]
        column.width, column.number_format = width, "@"
    for number, row in enumerate(rows, start=1):
        for k, value in enumerate(row, start=1):
            if isinstance(value, str):
                cell = sheet.cell(number, k, NOT_XML.sub("", value))
                cell.data_type, cell.number_format = "s", "@"
            elif value is not None:
                sheet.cell(number, k, value)
    sheet.freeze_panes = f"A{head + 1}"
    book.save(out)
    return out.getvalue()


def zipped(files: Mapping[str, bytes]) -> bytes:
    out = io.BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()
