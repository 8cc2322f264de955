"""Text files: delimited tables, and the LIBSVM format."""

import csv
import io
import re
from itertools import islice

import numpy as np

from marginlab.data.reading.cells import marks_of
from marginlab.data.reading.grid import Grid, check_shape

# A comma may be a decimal mark, and a space part of a name, so those two are tried last.
SEPARATORS = ("\t", ";", "|", ",", " ")
SAMPLE_LINES = 100
SAMPLE_WIDTH = 2_000
LINE = re.compile(r"[^\r\n]+")
LIBSVM_LINE = re.compile(r"\s*[+-]?[\d.]+(\s+qid:\d+)?\s+\d+:[^\s:,;]+(\s+\d+:|\s*$|\s+#)")


def first_lines(text: str) -> list[str]:
    lines = (match[0][:SAMPLE_WIDTH] for match in LINE.finditer(text))
    return list(islice((line for line in lines if line.strip("\t;|, ")), SAMPLE_LINES))


def is_libsvm(text: str) -> bool:
    lines = [line for line in first_lines(text) if not line.startswith("#")]
    return 2 * sum(bool(LIBSVM_LINE.match(line)) for line in lines) > len(lines)


def libsvm_grid(text: str) -> Grid:
    """The label is column 0. A feature that a row leaves out is 0."""
    from sklearn.datasets import load_svmlight_file  # slow to import

    X, y = load_svmlight_file(io.BytesIO(text.encode()))
    check_shape(*X.shape)
    names = ("label", *(f"x{k + 1}" for k in range(X.shape[1])))
    return Grid(np.column_stack([y, X.toarray()]), names, decimal=".")


def separator_of(text: str) -> str:
    """The first separator that finds two numbers in about as many lines as any other does."""
    lines = first_lines(text)

    def numeric_lines(separator: str) -> int:
        spaced = [line.replace("\t", " ") for line in lines] if separator == " " else lines
        rows = (next(csv.reader([s], delimiter=separator, skipinitialspace=True)) for s in spaced)
        return sum(sum(bool(marks_of(cell)) for cell in row) >= 2 for row in rows)

    counts = {separator: numeric_lines(separator) for separator in SEPARATORS}
    if not any(counts.values()):
        counts = {separator: sum(separator in line for line in lines) for separator in SEPARATORS}
    return next(mark for mark, count in counts.items() if count >= 0.8 * max(counts.values()))


def delimited_grid(text: str) -> Grid:
    import pandas as pd

    separator = separator_of(text)
    lines = io.StringIO(text, newline=None).read().rstrip("\n").split("\n")
    if separator == " ":
        lines = [" ".join(line.split()) for line in lines]
    width = 1 + max(line.count(separator) for line in lines)
    check_shape(len(lines), width)
    frame = pd.read_csv(
        io.StringIO("\n".join(lines)),
        sep=separator,
        names=range(width),
        dtype=object,
        na_filter=False,
        skipinitialspace=True,
        skip_blank_lines=False,  # so that rows keep the numbers that an editor shows
        engine="python",  # only this one tells a short row from one with empty cells
    )
    return Grid(frame.to_numpy(), separator=separator)
