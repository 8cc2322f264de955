"""Small writers of the formats that the reader takes."""

import io
import zipfile

import numpy as np
from openpyxl import Workbook
from scipy.io import savemat

from tests.samples import ROOT

# a, b and kind, saved by LibreOffice: (1.5, 2.25) yes, (-0.5, 1) no, (3.5, 0) yes, (0.25, -2.5) no
OLD_EXCEL = (ROOT / "tests" / "fixtures" / "points.xls").read_bytes()
SHEET = "xl/worksheets/sheet1.xml"
MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
OPEN_DOCUMENT = "urn:oasis:names:tc:opendocument:xmlns"


def saved(write, *arguments, **options):
    file = io.BytesIO()
    write(file, *arguments, **options)
    return file.getvalue()


def workbook(change=lambda book: None, **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    change(book)
    return saved(book.save)


def matlab(compress=False, **variables):
    return saved(savemat, variables, do_compression=compress)


def npz(**arrays):
    return saved(np.savez_compressed, **arrays)


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def raw_workbook(rows, size="A1:C4", shared=""):
    """From the XML of its rows and of its shared strings."""
    sheet = f'<worksheet {MAIN}><dimension ref="{size}"/><sheetData>{rows}</sheetData></worksheet>'
    strings = {"xl/sharedStrings.xml": f"<sst {MAIN}>{shared}</sst>"}
    return zipped(parts_of(workbook(data=[["a"]])) | {SHEET: sheet} | strings)


def ods_row(cells, down=1, across=1):
    """None is an empty cell. The row is repeated `down` times, and each cell `across` times."""
    start = f'<table:table-cell table:number-columns-repeated="{across}"'
    written = "".join(
        start + ("/>" if cell is None else f' office:value-type="float" office:value="{cell}"/>')
        for cell in cells
    )
    return f'<table:table-row table:number-rows-repeated="{down}">{written}</table:table-row>'


def ods(*rows):
    spaces = " ".join(f'xmlns:{name}="{OPEN_DOCUMENT}:{name}:1.0"' for name in ("office", "table"))
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="data">{"".join(rows)}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": content,
        }
    )
