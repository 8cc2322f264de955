"""Tells a table from the notes that people write beside it and below it."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learners.geometry import Bools, Ints
from marginlab.data.reading.cells import is_gap, marks_of, tidy
from marginlab.data.reading.grid import Grid, texts
from marginlab.data.reading.notes import refusal

MOST_FOOTER_ROWS = 20
MOST_TELLING_COLUMNS = 200  # enough to tell a header or a footer from data
SUMMARY = re.compile(
    r"((grand |sub)?totals?|sums?|means?|averages?|avg|median|min(imum)?|max(imum)?|count|n|s\.?d"
    r"|std|st(d|andard)?\.? ?dev(iation)?|var(iance)?|summe|gesamt|mittelwert|moyenne"
    r"|合計|総計|計|平均値?|中央値|標準偏差|分散|最[大小]値?) ?[.:=]?"
)


@dataclass(frozen=True, eq=False)
class Shape:
    """What the pattern of filled cells shows, before any of them is read."""

    filled: Bools  # by row and column
    lengths: Ints  # of each row, in cells
    usual: int  # the commonest length
    width: int
    rows: Ints  # those that hold something, but for notes beside the table
    lone: Bools  # by row: a title, a footer or a comment, which says nothing about the shape
    fits: Bools  # by row
    beside: set[int]  # the columns of notes
    telling: list[int]  # columns that most rows fill


def shape_of(grid: Grid) -> Shape:
    filled = grid.cells != ""
    if not filled.any():
        raise refusal("empty")
    lengths = grid.lengths
    comment = is_comment(grid.cells[:, 0], grid.separator)
    body = (filled.sum(axis=1) > 1) & ~comment
    if not body.any():
        raise refusal("few_columns")
    usual = Counter(lengths[body][::-1].tolist()).most_common(1)[0][0]
    width = int(np.flatnonzero(filled[body, :usual].any(axis=0)).max(initial=0)) + 1

    beside = columns_beside(filled[body])
    inside = filled & ~beside
    counts = inside.sum(axis=1)
    lone = (counts == 1) | comment
    shares = inside[body, :width].mean(axis=0)
    needed = int(np.flatnonzero(shares).max(initial=0)) + 1
    fits = (lengths >= needed) & ~inside[:, width:].any(axis=1)
    telling = np.flatnonzero(shares > shares.max() / 2).tolist() or [0]
    del telling[MOST_TELLING_COLUMNS - 1 : -1]
    rows, notes = np.flatnonzero(counts), set(np.flatnonzero(beside).tolist())
    return Shape(filled, lengths, usual, width, rows, lone, fits, notes, telling)


def is_comment(first: NDArray[Any], separator: str) -> Bools:
    """Not a row that merely starts with an ID such as #12, or with Excel's #N/A."""
    mark = "#" if separator == " " else "# "
    return np.array([type(cell) is str and cell.startswith(mark) for cell in first.tolist()])


def columns_beside(filled: Bools) -> Bools:
    """Empty columns part a sheet into blocks. Those that do not run along the fullest are notes."""
    counts = filled.sum(axis=0)
    edges = np.flatnonzero(np.diff(np.r_[0, counts > 0, 0])).reshape(-1, 2)
    blocks = [slice(start, stop) for start, stop in edges]
    main = max(blocks, key=lambda block: counts[block].sum())
    rows = np.flatnonzero(filled[:, main].any(axis=1))
    beside = np.zeros(len(counts), dtype=bool)
    for block in blocks:
        present = np.count_nonzero(filled[:, block], axis=1) > 0
        ends_with_it = abs(np.flatnonzero(present)[-1] - rows[-1]) <= len(rows) / 10
        is_needed = main.stop - main.start < 3
        beside[block] = not (present[rows].mean() > 0.5 and (ends_with_it or is_needed))
    return beside


def footer(cells: NDArray[Any], rows: Ints, shape: Shape, numeric: list[int]) -> list[int]:
    """The last of these rows, as far as they are sums, means or remarks."""
    last = rows[-MOST_FOOTER_ROWS - 1 :].tolist()
    spellings = cache(lambda k: Counter(cells[rows, k].tolist()))

    @cache
    def is_note(row: int, set_apart: bool = False) -> bool:
        shown = texts(cells[row])
        words = {k for k, cell in enumerate(shown) if not (is_gap(cell) or marks_of(cell))}
        misplaced = not words.isdisjoint(numeric)
        misshapen = not shape.fits[row] or sum(map(bool, shown)) < min(3, shape.width)
        # A class may be called "average" or "N", but then it recurs, or is one of only two.
        sums_up = any(
            SUMMARY.fullmatch(tidy(shown[k]))
            and (k in numeric or (spellings(k)[shown[k]] == 1 and len(spellings(k)) > 2))
            for k in words & {0, len(shown) - 1}
        )
        if set_apart:
            return sums_up or misplaced or (misshapen and bool(words))
        return sums_up or (misplaced and misshapen)

    for k in range(1, len(last)):
        if last[k] > last[k - 1] + 1 and all(is_note(row, set_apart=True) for row in last[k:]):
            return last[k:]
    return sorted(takewhile(is_note, reversed(last[1:])))
