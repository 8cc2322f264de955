"""LIBSVM and fastText: formats in which each line marks its own label."""

import re
from operator import lt
from statistics import fmean

import numpy as np

from marginlab.data.reading.cells import marks_of
from marginlab.data.reading.delimited import first_lines
from marginlab.data.reading.grid import NUMBER, TAGGED, Budget, Grid, check_shape
from marginlab.data.reading.notes import refusal

LIBSVM_LINE = re.compile(
    r"\s*[+-]?[\d.]+([eE][+-]?\d+)?(\s+qid:\d+)?\s+\d+:[^\s:,;]+(\s+\d+:|\s*$|\s+#)"
)
FASTTEXT_LABEL = re.compile(r"(?<!\S)__label__([^\s,;]+)(?:\s*+[,;])?")


def is_libsvm(lines: list[str]) -> bool:
    """A row whose features are all 0 is a lone label, and says nothing of the format."""
    telling = [line for line in first_lines(lines) if line[:1] != "#" and not marks_of(line)]
    return 2 * sum(bool(LIBSVM_LINE.match(line)) for line in telling) > len(telling)


def libsvm_grid(text: str) -> Grid:
    """The label is column 0. A feature that a row leaves out is 0."""
    Budget().spend(text.count(":") + 3 * text.count("\n"), TAGGED)  # a line takes as long as three
    labels, lengths, indices, values = [], [], [], []
    for line in text.split("\n"):
        if not (words := line.partition("#")[0].split()):
            continue
        pairs = [word.partition(":") for word in words[1:] if not word.startswith("qid:")]
        row = [int(pair[0]) for pair in pairs]
        if not all(map(lt, [-1, *row], row)):
            raise ValueError("a row's indices must rise, from 0 or more")
        labels.append(float(words[0]))
        lengths.append(len(row))
        indices += row
        values += [float(pair[2]) for pair in pairs]
    shift = int(0 in indices)  # Most files count their features from 1.
    width = max(indices, default=1) + shift
    check_shape(1, width)
    Budget().table(len(labels), width, NUMBER)
    cells = np.zeros((len(labels), 1 + width))
    cells[:, 0] = labels
    cells[np.repeat(np.arange(len(labels)), lengths), np.array(indices, int) + shift] = values
    names = ("label", *(f"x{k + 1}" for k in range(width)))
    return Grid(cells, names, decimal=".", label=0)


def is_fasttext(lines: list[str]) -> bool:
    return fmean(bool(FASTTEXT_LABEL.search(line)) for line in first_lines(lines)) >= 0.5


def fasttext_grid(lines: list[str]) -> Grid:
    """
    >>> fasttext_grid(["__label__good a fine film", "too long __label__bad"]).rows
    [['good', 'a fine film'], ['bad', 'too long']]
    """
    rows = []
    for number, line in enumerate(lines, start=1):
        if len(labels := set(FASTTEXT_LABEL.findall(line))) > 1:
            raise refusal("several_labels", row=str(number))
        rows.append(["".join(labels), FASTTEXT_LABEL.sub("", line).strip()])
    return Grid(rows, ("label", "text"), label=0)
