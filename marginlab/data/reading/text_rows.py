"""Splits a file of labelled texts into rows of cells, none of which is shortened.

The `csv` module would not do: its limit on a cell's size is shared by the whole process, and it
forgets the quotes of a typed text that has to be put together again.
"""

import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from numpy.typing import NDArray

from marginlab.data.corpus import MAX_TEXTS
from marginlab.data.own import MAX_NAME
from marginlab.data.reading.cells import tidy
from marginlab.data.reading.excel import RowCounter, excel_grid
from marginlab.data.reading.foreign import refuse_foreign
from marginlab.data.reading.formats import MAX_BYTES, decoded, reading_as, zipped_grid
from marginlab.data.reading.grid import MAX_COLUMNS, TEXT, Budget, Grid, check_shape, text_of
from marginlab.data.reading.notes import Note, refusal

SEPARATORS = ("\t", ";", ",", "|")
SAMPLE_ROWS = 200
SAMPLE_COLUMNS = 30
MOST_TITLE_ROWS = 30
LIKELY = 0.6  # a `likeness` that only labels reach
# These are known for labels even in a file so short that none of them recurs.
USUAL_LABEL = re.compile(
    r"[+-]?[01](\.0+)?|[+-]|true|false|yes|no|(not |non-?)?spam|ham|pos(itive)?|neg(ative)?"
    r"|スパム|迷惑(メール)?|通常|正常|ポジティブ|ネガティブ|肯定|否定"
)
TYPED_ROW = re.compile(r"\s*+([^\s:：，、]++)\s*+[:：，、]?\s*+(.*)")  # spam: Win now
QUOTED = r' *+"(?:[^"]++|"")*+" *+'
QUOTED_CELL = re.compile(QUOTED)
NEEDS_QUOTES = re.compile(r'["\t\n,;]')  # Excel quotes a comma even between tabs
OPENING = re.compile(r"\A(sep=.|```\w*)$", re.MULTILINE)  # a hint to Excel, or a pasted code fence
LETTER = re.compile(r"[^\W\d_]")

Row = list[str]


@dataclass
class Rows:
    """Those that hold something. Their cells keep their quotes, so that they can be rejoined."""

    separator: str = ""  # none in a workbook
    quoting: bool = False
    cells: list[Row] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)  # from 1, as a spreadsheet shows them
    notes: list[Note] = field(default_factory=list)

    def value(self, cell: str) -> str:
        return unquoted(cell) if self.quoting else cell

    def values(self, row: Row) -> Row:
        return [self.value(cell).strip() for cell in row]

    def fill(self, rows: Iterable[Row]) -> "Rows":
        for number, row in enumerate(rows, start=1):
            if any(self.value(cell).strip() for cell in row):
                self.cells.append(row)
                self.numbers.append(number)
                if len(self.cells) > MAX_TEXTS + MOST_TITLE_ROWS:
                    raise refusal("many_texts", limit=MAX_TEXTS)
        if not self.cells:
            raise refusal("empty")
        return self


def rows_of(content: bytes, sheet: str | None, encoding: str) -> Rows:
    grid = workbook_grid(content, sheet, rows_of_texts)
    return sheet_rows(grid) if grid else text_rows(decoded(content, encoding))


def workbook_grid(content: bytes, sheet: str | None, wanted: RowCounter) -> Grid | None:
    """None for what may be text. Any other format is refused."""
    if len(content) > MAX_BYTES:
        raise refusal("too_big", limit=MAX_BYTES // 2**20)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        with reading_as("Excel (.xls)", "old_excel"):
            return excel_grid(content, sheet, "xls", wanted)
    if content.startswith(b"PK\x03\x04"):
        with reading_as("ZIP (.xlsx, .ods)"):
            return zipped_grid(content, sheet, wanted)
    if content.startswith(b"MATLAB") and content[126:128] in (b"IM", b"MI"):
        raise refusal("foreign", kind="MATLAB")
    if content.startswith(b"\x93NUMPY"):
        raise refusal("foreign", kind="NumPy (.npy)")
    refuse_foreign(content)
    return None


def sheet_rows(grid: Grid) -> Rows:
    return Rows(notes=list(grid.notes)).fill(map(written, grid.cells))


def written(row: NDArray[Any]) -> Row:
    return [cell if isinstance(cell, str) else text_of(cell, ".") for cell in row.tolist()]


def rows_of_texts(cells: NDArray[Any]) -> int:
    """How many of a sheet's first rows could be labelled texts; at most 1 if it has no labels."""
    filled = cells != ""
    glanced = cells[filled.sum(axis=1) > 1][:SAMPLE_ROWS, filled.any(axis=0)]
    rows = [row for row in map(written, glanced) if LETTER.search("".join(row))]
    return len(rows) if best_likeness(rows) > LIKELY else min(len(rows), 1)


def bare_text(text: str) -> str:
    """With one kind of line end, and without what Excel or pasting puts round a table."""
    text = io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)
    text = OPENING.sub("", text.removeprefix("\ufeff").rstrip("\n").removesuffix("\n```"))
    check_shape(text.count("\n") + 1, 1)
    return text


def text_rows(text: str) -> Rows:
    text = bare_text(text)
    Budget().spend(max(map(text.count, SEPARATORS)) + text.count('"'), TEXT)
    separator = separator_of(text)
    if not separator:
        return Rows().fill(map(typed_row, text.split("\n")))
    if separator != "\t":
        return Rows(separator, '"' in text).fill(records(text, separator))
    if is_quoted_throughout(text):
        return Rows("\t", True, notes=[Note("text_quotes")]).fill(records(text, "\t"))
    return Rows("\t").fill(folded(line.split("\t"), "\t") for line in text.split("\n"))


def typed_row(line: str) -> Row:
    found = TYPED_ROW.match(line)
    return list(found.groups()) if found and is_usual_label(found[1]) else [line]


def separator_of(text: str) -> str:
    """The first that sets labels apart about as well as any other. A text may hold them all."""
    scores = {}
    for separator in SEPARATORS:
        if separator in text:
            filled = (row for row in records(text, separator) if any(map(str.strip, row)))
            rows = [row if len(row) > 1 else [] for row in islice(filled, SAMPLE_ROWS)]
            # Where nothing looks like labels, the columns should still be found, to be named.
            scores[separator] = best_likeness(rows) + 0.1 * sum(map(bool, rows)) / (len(rows) or 1)
    lines = [line[0] for line in islice(re.finditer(r"\S.*", text), SAMPLE_ROWS)]
    scores[""] = sum(len(typed_row(line)) > 1 for line in lines) / (len(lines) or 1)
    return next(mark for mark, score in scores.items() if score >= 0.8 * max(scores.values()))


def records(text: str, separator: str) -> Iterator[Row]:
    """A quote counts only round a whole cell. Any other is part of the text."""
    mark = re.escape(separator)
    cell = rf"(?>{QUOTED}(?![^{mark}\n])|[^{mark}\n]*+)"
    cells = re.compile(rf"({cell}){mark}")
    record = re.compile(rf'([^"\n]*+|{cell}(?:{mark}{cell})*+)(?:\n|\Z)')
    for found in record.finditer(text):
        line = found[1]
        row = cells.findall(line + separator) if '"' in line else line.split(separator)
        yield folded(row, separator)


def folded(row: Row, separator: str) -> Row:
    """So many cells can only be one long text. Rejoining its middle now spares work on each."""
    if len(row) > MAX_COLUMNS:
        row[SAMPLE_COLUMNS:-SAMPLE_COLUMNS] = [separator.join(row[SAMPLE_COLUMNS:-SAMPLE_COLUMNS])]
    return row


def unquoted(cell: str) -> str:
    if '"' in cell and QUOTED_CELL.fullmatch(cell):
        return cell.strip(" ")[1:-1].replace('""', '"')
    return cell


def is_quoted_throughout(text: str) -> bool:
    """As a spreadsheet writes: with quotes round the cells that need them, or every text."""
    if '"' not in text:
        return False
    needless = spanning = False
    bare_rows = 0
    for count, row in enumerate(records(text, "\t")):
        if count > MAX_TEXTS:
            break
        quoted = [cell for cell in row if '"' in cell]
        if not all(cell[0] == cell[-1] and QUOTED_CELL.fullmatch(cell) for cell in quoted):
            return False
        needless |= not all(NEEDS_QUOTES.search(cell[1:-1]) for cell in quoted)
        spanning |= any("\n" in cell for cell in quoted)
        bare_rows += not quoted and sum(map(bool, row)) > 1
    # If every line is a whole row, a quote that spans lines is two stray ones.
    if spanning and len({line.count("\t") for line in text.split("\n") if line}) == 1:
        return False
    return not (needless and bare_rows)


def is_usual_label(cell: str) -> bool:
    return len(cell) <= MAX_NAME and bool(USUAL_LABEL.fullmatch(tidy(cell)))


def likeness(cells: Sequence[str]) -> float:
    """How much a column looks like labels, from 0 to 1: they are short, and familiar or recur."""
    short = (cell for cell in map(str.strip, cells) if len(cell) <= MAX_NAME)
    total = 0.0
    for cell, count in Counter(tidy(unquoted(cell)) for cell in short).items():
        if USUAL_LABEL.fullmatch(cell):
            total += count
        elif cell and not NEEDS_QUOTES.search(cell):
            total += count * (0.9 if count > 1 else 0.2 if " " in cell else 0.4)
    return total / max(1, len(cells))


def best_likeness(rows: Sequence[Row]) -> float:
    """Of the first columns, and of each row's last cell, as a text may have been split."""
    width = min(SAMPLE_COLUMNS, max(map(len, rows), default=0))
    columns = [[row[k] if k < len(row) else "" for row in rows] for k in range(width)]
    last = [next(filter(str.strip, reversed(row)), "") for row in rows]
    return max(map(likeness, [*columns, last]))
