"""Text files: delimited tables, and the LIBSVM format."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import compress, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learners.geometry import Ints
from marginlab.data.reading.cells import marks_of
from marginlab.data.reading.grid import (
    MAX_COLUMNS,
    NUMBER,
    TAGGED,
    TEXT,
    Budget,
    Grid,
    check_shape,
)
from marginlab.data.reading.notes import refusal

# A comma may be a decimal mark, and a space part of a name, so those two are tried last.
SEPARATORS = ("\t", ";", "|", ",", " ")
SAMPLE_LINES = 100
SAMPLE_WIDTH = 1_000
FREE_PADDING = 1_000_000  # cells
MOST_SHARED = 50_000  # texts
HOPELESS_WIDTH = 100 * MAX_COLUMNS  # a line of so many cells is not even split
LINE = re.compile(r"^[\t;|, ]*+[^\n].*", re.MULTILINE)
LIBSVM_LINE = re.compile(
    r"\s*[+-]?[\d.]+([eE][+-]?\d+)?(\s+qid:\d+)?\s+\d+:[^\s:,;]+(\s+\d+:|\s*$|\s+#)"
)
VAST_INDEX = re.compile(r"[ \t]([1-9]\d{4,17})\d*+:")  # it could overflow in scikit-learn


def first_lines(text: str) -> list[str]:
    """Only both ends of a long one, as its numbers may come before or after a long text."""
    lines = (match[0] for match in islice(LINE.finditer(text), SAMPLE_LINES))
    return [line[:SAMPLE_WIDTH] + line[SAMPLE_WIDTH:][-SAMPLE_WIDTH:] for line in lines]


def is_libsvm(text: str) -> bool:
    """A row whose features are all 0 is a lone label, and says nothing of the format."""
    lines = [line for line in first_lines(text) if line[0] != "#" and not marks_of(line)]
    return 2 * sum(bool(LIBSVM_LINE.match(line)) for line in lines) > len(lines)


def libsvm_grid(text: str) -> Grid:
    """The label is column 0. A feature that a row leaves out is 0."""
    Budget().spend(text.count(":") + 3 * text.count("\n"), TAGGED)  # a line takes as long as three
    if vast := VAST_INDEX.findall(re.sub("#.*", "", text)):
        check_shape(1, max(map(int, vast)))

    from sklearn.datasets import load_svmlight_file  # slow to import

    X, y = load_svmlight_file(io.BytesIO(text.encode()))
    Budget().table(X.shape[0], X.shape[1], NUMBER)
    cells, entries = np.zeros((len(y), 1 + X.shape[1])), X.tocoo()
    cells[:, 0], cells[entries.row, entries.col + 1] = y, entries.data
    names = ("label", *(f"x{k + 1}" for k in range(X.shape[1])))
    return Grid(cells, names, decimal=".", label=0)


def separator_of(text: str) -> str:
    """The first separator that finds two numbers in about as many lines as any other does."""
    lines = first_lines(text)

    def has_two_numbers(row: list[str]) -> bool:
        return len(list(islice(filter(marks_of, filter(None, row)), 2))) == 2

    def numeric_lines(separator: str) -> int:
        spaced = [line.replace("\t", " ") for line in lines] if separator == " " else lines
        return sum(has_two_numbers(loose_cells(line, separator)) for line in spaced)

    counts = {separator: numeric_lines(separator) for separator in SEPARATORS}
    found = {separator: sum(separator in line for line in lines) for separator in SEPARATORS}
    is_prose = 2 * max(counts.values()) < len(lines) == found["\t"]  # with a number here and there
    if is_prose or not any(counts.values()):
        counts = found
    return next(mark for mark, count in counts.items() if count >= 0.8 * max(counts.values()))


def delimited_grid(text: str) -> Grid:
    if not LINE.search(text):
        raise refusal("empty")
    separator, budget = separator_of(text), Budget()
    if separator == " ":
        text = single_spaced(text)
    budget.spend(text.count(separator) + text.count("\n") + 1, TEXT)
    cells, lengths = gathered(records(text, separator, budget), budget)
    return Grid(cells, separator=separator, lengths=lengths)


def single_spaced(text: str) -> str:
    for blank in "\t\v\f\xa0\u3000":
        text = text.replace(blank, " ")
    while "  " in text:
        text = text.replace("  ", " ")
    return text.replace(" \n", "\n").rstrip(" ")


def records(text: str, separator: str, budget: Budget) -> Iterator[list[str]]:
    """Lines that break the rules of quoting are split one by one, so that none swallows another."""
    lines = text.split("\n")
    for line in lines:
        if len(line) > HOPELESS_WIDTH and line.count(separator) > HOPELESS_WIDTH:
            check_shape(1, line.count(separator) + 1)
    ended = (line + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
    done = 0
    while done < len(lines):
        try:
            for row in reader:
                done = reader.line_num
                yield row
        except csv.Error:
            budget.spend(10 * (reader.line_num - done), TAGGED)  # so much slower are these
            for row_number, line in enumerate(lines[done : reader.line_num], start=done + 1):
                # Tabs need no quoting. Elsewhere, no one can tell where the cell was to end.
                if separator != "\t" and leaves_a_quote_open(line, separator):
                    raise refusal("open_quote", row=str(row_number)) from None
                yield loose_cells(line, separator)
            done = reader.line_num


def leaves_a_quote_open(line: str, separator: str) -> bool:
    row = next(csv.reader([line + "\n"], delimiter=separator, skipinitialspace=True))
    return bool(row) and row[-1].endswith("\n")


def loose_cells(line: str, separator: str) -> list[str]:
    if leaves_a_quote_open(line, separator):
        return [cell.strip(' "') for cell in line.split(separator)]
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def gathered(rows: Iterable[list[str]], budget: Budget) -> tuple[NDArray[Any], Ints]:
    """The rows as a table, and their lengths. One very long row does not widen all the others."""
    flat: list[str] = []
    counts: list[int] = []
    shared: dict[str, str] = {}  # a short text takes eight times the room of a reference to it
    for cells in rows:
        counts.append(len(cells))
        flat += map(shared.setdefault, cells, cells)
        if len(shared) > MOST_SHARED:
            shared.clear()

    lengths = np.array(counts, dtype=int)
    usual = int(np.median(lengths[lengths > 1])) if (lengths > 1).any() else 1
    check_shape(len(lengths), usual)
    roomy = max(2 * usual, FREE_PADDING // max(1, len(lengths)))
    width = min(lengths.max(initial=1), roomy, MAX_COLUMNS)
    kept = np.minimum(lengths, width)
    budget.spend(len(lengths) * width - kept.sum(), NUMBER)
    ends, wanted = np.cumsum(lengths), np.ones(len(flat), dtype=bool)
    for row in np.flatnonzero(lengths > width).tolist():
        cut, end = ends[row] - lengths[row] + width, ends[row]
        wanted[cut:end] = False
        if any(flat[cut:end]):
            flat[cut - 1] += "…"
    source = np.fromiter(compress(flat, wanted.tobytes()), dtype=object, count=kept.sum())
    del flat
    table = np.full((len(lengths), width), "", dtype=object)
    table[np.arange(width) < kept[:, None]] = source
    return table, lengths
