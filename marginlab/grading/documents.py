"""The files that grading reads and writes, as bytes: JSON, workbooks, pages and archives."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.utils import get_column_letter

from marginlab.export.tables import inert
from marginlab.grading.roster import Student
from marginlab.homework.worksheets import STYLE as PAPER
from marginlab.text import Catalogue

STYLE = PAPER + (Path(__file__).parent / "grading.css").read_text(encoding="utf-8")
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


def html_page(title: str, body: str, language: str) -> bytes:
    return (
        f'<!doctype html><html lang="{language}"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,"><title>{escape(title)}</title>'
        f'<style>{STYLE}</style><body class="ml-graded">{body}</body></html>'
    ).encode(errors="replace")


def paper(title: str, student: Student, sheet: str, body: str, kind: str, text: Catalogue) -> str:
    name, number = (f"<bdi>{escape(each)}</bdi>" for each in (student.name, student.id))
    who = f"<b>{name}</b> {number} · {text('assign.sheet', number=sheet)}"
    header = f"<header><h2>{escape(title)}</h2><p>{who}</p></header>"
    return f'<article class="ml-paper {kind}">{header}{body}</article>'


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
