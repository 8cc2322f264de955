"""The files that grading reads and writes, as bytes: JSON, workbooks, pages and archives."""

import io
import json
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.utils import get_column_letter

from marginlab.homework.worksheets import STYLE as PAPER

STYLE = PAPER + (Path(__file__).parent / "grading.css").read_text(encoding="utf-8")
Files = dict[str, bytes]


class Unreadable(Exception):
    def __init__(self, why: str) -> None:
        super().__init__(why)
        self.why = why  # damaged, foreign or newer


def document_in(content: bytes, kind: str, version: int) -> dict[str, Any]:
    try:
        document = json.loads(content)
    except (ValueError, RecursionError):
        is_ours = kind.encode() in content[:200] or not content.strip()
        raise Unreadable("damaged" if is_ours else "foreign") from None
    if not isinstance(document, dict) or document.get("format") != kind:
        raise Unreadable("foreign")
    if document.get("version") != version:
        raise Unreadable("newer" if type(document.get("version")) is int else "damaged")
    return document


def html_page(title: str, body: str, language: str) -> bytes:
    return (
        f'<!doctype html><html lang="{language}"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,"><title>{escape(title)}</title>'
        f'<style>{STYLE}</style><body class="ml-graded">{body}</body></html>'
    ).encode(errors="replace")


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
                cell = sheet.cell(number, k, ILLEGAL_CHARACTERS_RE.sub("", value))
                cell.data_type, cell.number_format = "s", "@"
            else:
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
