"""From a table to points: two features, two classes, and a note on each row that is left out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral

import numpy as np

from learners.geometry import Bools, Floats, Ints
from learners.options import MAX_POINTS
from marginlab.data.own import NO_POINTS, plain_name
from marginlab.data.points import DataError, Points
from marginlab.data.reading.cells import figure_of, is_gap, marks_of, number, tidy
from marginlab.data.reading.classes import MAX_CLASSES, Labels, Sides
from marginlab.data.reading.guessing import (
    guess_features,
    label_candidates,
    rival_features,
)
from marginlab.data.reading.notes import MOST_LISTED, Note, listed, refusal, skipped
from marginlab.data.reading.roles import FLAWS, can_be_label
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
class Doubt:
    """A choice that the file leaves open."""

    about: str  # "label" or "features"
    readings: list[list[int]]  # the columns of each, first the one that was taken

    def note(self, table: Table) -> Note:
        taken, *others = (" & ".join(map(table.name, columns)) for columns in self.readings)
        return Note(f"doubtful_{self.about}", {"taken": taken, "others": listed(others)})


@dataclass(frozen=True)
class Columns:
    features: list[int]
    label: int
    notes: list[Note]
    doubts: list[Doubt]


@dataclass(frozen=True)
class Reading:
    points: Points
    rows: Ints  # of the grid, one for each point
    notes: tuple[Note, ...]
    columns: Columns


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
    raise refusal("no_column", name=plain_name(column), names=table.names(range(width)))


def columns_of(table: Table, choices: Choices) -> Columns:
    asked = choices.features
    if asked is not None and (np.ndim(asked) != 1 or len(asked) != 2):
        raise refusal("two_features")
    features = [] if asked is None else [position(table, column) for column in asked]
    if choices.label is None:
        label, *rivals = guessed_labels(table, choices, features)
    else:
        label, rivals = position(table, choices.label), []
    doubts = [Doubt("label", [[k] for k in (label, *rivals)])] if rivals else []

    others: dict[int, str] = {}
    if not features:
        features, others = guess_features(table, label)
        if len(features) < 2:
            raise too_few_numbers(table, label)
        if pairs := rival_features(table, features, others):
            doubts.append(Doubt("features", [features, *pairs]))
    if len({*features, label}) < 3:
        raise refusal("same_column")

    across, up = map(table.name, features)
    notes = [Note("columns", {"across": across, "up": up, "label": table.name(label)})]
    for flaw in ("", *FLAWS):
        if passed := [k for k in others if others[k] == flaw]:
            values = {"names": table.names(passed), "total": len(passed)}
            notes.append(Note(flaw or "unused", values))
    return Columns(features, label, notes, doubts)


def guessed_labels(table: Table, choices: Choices, features: Sequence[int] = ()) -> list[int]:
    """The likeliest first."""
    if len(table.samples) < 3:
        raise refusal("only_columns", names=table.names(table.samples))
    classes = [key for key in (choices.positive, choices.negative) if key is not None]
    candidates = label_candidates(table, features, classes)
    best = table.samples.get(candidates[0])
    if best and not classes and not can_be_label(table, best):
        if len(best.classes) > MAX_CLASSES:
            raise refusal("many_classes", column=table.name(best.position), limit=MAX_CLASSES)
        values = listed(map(plain_name, dict.fromkeys(filter(None, best.cells))))
        raise refusal("measured_label", column=table.name(best.position), values=values)
    return candidates


def too_few_numbers(table: Table, label: int) -> DataError:
    """It names the column that comes nearest: the one in which most cells have a digit."""
    worded = [c for c in table.samples.values() if not c.is_numeric and c.position != label]
    if not worded:
        return refusal("few_numbers")
    column = max(worded, key=lambda c: sum(bool(re.search(r"\d", cell)) for cell in c.cells))
    unread = [cell for cell in column.cells if cell and not marks_of(cell)]
    value = plain_name(min(unread, key=is_gap))
    return refusal("not_numbers", column=table.name(column.position), value=value)


def labels_of(table: Table, label: int) -> Labels:
    return Labels(table.column(label), table.name(label), table.decimal)


def choose(table: Table, choices: Choices) -> Reading:
    columns = columns_of(table, choices)
    features, label = columns.features, columns.label
    notes = columns.notes + [doubt.note(table) for doubt in columns.doubts]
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
        notes += unit_notes(table.name(k), cells, X[:, axis])
        if not usable.any():
            raise refusal("no_numbers", column=table.name(k), value=example)

    every_note = (*table.notes, *notes)
    across, up = (table.headings[k] or NO_POINTS.features[n] for n, k in enumerate(features))
    written = tuple(note.written(catalogue()) for note in every_note)
    points = Points(X[usable] + 0.0, y[usable], (across, up), labels.legend(sides), written)
    return Reading(points, rows[usable], every_note, columns)


def unit_notes(column: str, cells: list[str], values: Floats) -> list[Note]:
    """An example for each currency or per cent sign in the column."""
    examples: dict[str, Note] = {}
    for cell, value in zip(cells, values.tolist(), strict=True):
        if value == value and (unit := figure_of(cell)[1]) and unit not in examples:
            said = {"column": column, "cell": plain_name(cell), "value": f"{value:.15g}"}
            examples[unit] = Note("unit", dict(said))
    return list(examples.values())[:MOST_LISTED]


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
