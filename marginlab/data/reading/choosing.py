"""From a table to points: two features, two classes, and a note on each row that is left out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral

import numpy as np

from learners.geometry import Bools, Ints
from learners.options import MAX_POINTS
from marginlab.data.own import NO_POINTS, plain_name
from marginlab.data.points import Points
from marginlab.data.reading.cells import is_gap, number, tidy
from marginlab.data.reading.classes import Labels, Sides
from marginlab.data.reading.guessing import guess_features, guess_label
from marginlab.data.reading.notes import Note, listed, refusal, skipped
from marginlab.data.reading.table import Table
from marginlab.text import catalogue


@dataclass(frozen=True)
class Choices:
    """As `read_points` takes them; None leaves it to the reader."""

    features: Sequence[int | str] | None = None
    label: int | str | None = None
    positive: object = None
    negative: object = None
    subsample: int | None = None


@dataclass(frozen=True)
class Reading:
    points: Points
    rows: Ints  # of the grid, one for each point
    notes: tuple[Note, ...]


def position(table: Table, column: int | str) -> int:
    """A name is matched exactly if it can be, then in any letter case, then as a position."""
    if isinstance(column, str):
        for spelt in (plain_name, tidy):
            found = [k for k, name in enumerate(table.headings) if spelt(name) == spelt(column)]
            if len(found) > 1:
                raise refusal("twin_columns", name=plain_name(column), names=listed(found))
            if found:
                return found[0]
    width = len(table.headings)
    if re.fullmatch(r"-?[0-9]{1,9}", str(column)) and -width <= int(column) < width:
        return int(column) % width
    names = listed(map(table.name, range(width)))
    raise refusal("no_column", name=plain_name(column), names=names)


def columns_of(table: Table, choices: Choices) -> tuple[list[int], int, list[Note]]:
    """The positions of the two features and of the label."""
    asked = choices.features
    if asked is not None and (np.ndim(asked) != 1 or len(asked) != 2):
        raise refusal("two_features")
    if sum(any(cells) for cells in table.samples) < 3:
        raise refusal("few_columns")
    features = [] if asked is None else [position(table, column) for column in asked]
    if choices.label is None:
        label = guess_label(table, tuple(features))
    else:
        label = position(table, choices.label)
    flaws: dict[int, str] = {}
    if not features:
        features, flaws = guess_features(table, label)
    if len(features) < 2:
        raise refusal("few_numbers")
    if len({*features, label}) < 3:
        raise refusal("same_column")
    across, up = map(table.name, features)
    notes = [Note("columns", {"across": across, "up": up, "label": table.name(label)})]
    notes += [Note(flaw, {"column": table.name(k)}) for k, flaw in flaws.items()]
    return features, label, notes


def labels_of(table: Table, label: int) -> Labels:
    return Labels(table.column(label), table.name(label), table.decimal)


def choose(table: Table, choices: Choices) -> Reading:
    features, label, notes = columns_of(table, choices)
    labels = labels_of(table, label)
    sides = labels.sides(choices.negative, choices.positive)
    y = labels.y(sides)
    notes += class_notes(labels, sides)

    def lines(rows: Ints, which: Bools) -> list[int]:
        return (rows[which] + 1).tolist()

    notes += skipped("gap", lines(table.rows, np.isnan(y)), column=table.name(label))
    notes += skipped("other_class", lines(table.rows, y == 0), names=labels.name(sides, 0))
    wanted = np.flatnonzero(np.abs(y) == 1)
    kept = subsample(wanted, choices.subsample)
    if len(kept) < len(wanted):
        notes.append(Note("subsample", {"kept": len(kept), "total": len(wanted)}))

    rows, y = table.rows[kept], y[kept]
    X, usable = np.empty((len(rows), 2)), np.ones(len(rows), dtype=bool)
    for axis, k in enumerate(features):
        cells = table.column(k, rows)
        X[:, axis] = [number(cell, table.decimal) for cell in cells]
        gaps = usable & np.array([is_gap(cell) for cell in cells])
        unread = usable & np.isnan(X[:, axis]) & ~gaps
        example = plain_name(cells[unread.argmax()])
        notes += skipped("gap", lines(rows, gaps), column=table.name(k))
        notes += skipped("unread", lines(rows, unread), column=table.name(k), value=example)
        usable &= ~(gaps | unread)
        if not usable.any():
            raise refusal("no_numbers", column=table.name(k), value=example)

    every_note = (*table.notes, *notes)
    across, up = (table.headings[k] or NO_POINTS.features[n] for n, k in enumerate(features))
    written = tuple(note.written(catalogue()) for note in every_note)
    points = Points(X[usable] + 0.0, y[usable], (across, up), labels.legend(sides), written)
    return Reading(points, rows[usable], every_note)


def class_notes(labels: Labels, sides: Sides) -> list[Note]:
    negative, positive = labels.name(sides, -1), labels.name(sides, 1)
    if negative and positive:
        return [Note("classes", {"positive": positive, "negative": negative})]
    return [Note("one_class", {"name": negative or positive, "label": "+1" if positive else "−1"})]


def subsample(rows: Ints, count: int | None) -> Ints:
    """Always the same `count` of these rows, in their order."""
    if count is not None and not (isinstance(count, Integral) and 1 <= count <= MAX_POINTS):
        raise refusal("bad_subsample", limit=MAX_POINTS)
    if count is None and len(rows) > MAX_POINTS:
        raise refusal("too_many_own", count=len(rows), limit=MAX_POINTS)
    return np.sort(np.random.RandomState(0).permutation(rows)[:count])
