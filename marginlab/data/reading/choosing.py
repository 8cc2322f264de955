"""From a table to points: its features, its classes, and a note on each row that is left out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress
from numbers import Integral

import numpy as np

from learners.geometry import Bools, Floats, Ints
from learners.options import MAX_POINTS, MAX_RECORDED
from marginlab.data.own import plain_name
from marginlab.data.points import DataError, Points, subscripted
from marginlab.data.reading.cells import class_of, figure_of, is_gap, marks_of, number
from marginlab.data.reading.classes import MAX_CLASSES, Labels, Sides
from marginlab.data.reading.columns import DATE_NAME, Column, Look
from marginlab.data.reading.grid import MAX_COLUMNS
from marginlab.data.reading.guessing import (
    FLAWS,
    every_feature,
    flaw_of,
    label_candidates,
    rival_features,
    two_features,
)
from marginlab.data.reading.notes import MOST_LISTED, Note, listed, refusal, skipped
from marginlab.data.reading.table import Table, position
from marginlab.text import catalogue

ALL = "all"
SIDE_NOTES = ("classes", "one_class")  # these say which class is +1
BARE_FIGURES = re.compile(r"[0-9.,+eE-]*")


@dataclass(frozen=True)
class Choices:
    """As `read_points` takes them; None leaves it to the reader."""

    features: Sequence[int | str] | int | str | None = None
    label: int | str | None = None
    positive: object = None
    negative: object = None
    subsample: int | None = None
    classes: str | None = None
    held_out: str | bool = False  # True takes the first matrix that fits, if there is one


@dataclass(frozen=True)
class Room:
    """How large a set may be; by default, as large as one pass of `train` can record."""

    features: int = MAX_COLUMNS
    values: int = MAX_RECORDED

    def points(self, features: int) -> int:
        return min(MAX_POINTS, self.values // features)

    def check(self, count: int, width: int) -> None:
        if width > self.features or count * width > self.values:
            raise refusal("too_many_values", count=count, width=width, **vars(self))


TRAINABLE = Room()


@dataclass(frozen=True)
class Doubt:
    """A choice that the file leaves open."""

    about: str  # "label" or "features"
    readings: list[list[int]]  # the columns of each, first the one that was taken

    def note(self, table: Table) -> Note:
        taken, *others = (joined([*map(table.name, columns)]) for columns in self.readings)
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


def joined(names: Sequence[str]) -> str:
    """
    >>> joined("ab"), joined("abcde")
    ('a & b', 'a & b … e')
    """
    return " & ".join(names) if len(names) <= 4 else f"{names[0]} & {names[1]} … {names[-1]}"


def named_features(table: Table, asked: Sequence[int | str] | int | str | None) -> list[int]:
    """Empty where they are left to the reader."""
    if asked is None or is_all(asked):
        return []
    columns = np.atleast_1d(np.array(asked, dtype=object))
    if columns.ndim != 1 or not len(columns):
        raise refusal("no_features")
    return [position(table.headings, column) for column in columns]


def is_all(asked: object) -> bool:
    return isinstance(asked, str) and asked == ALL


def columns_of(table: Table, choices: Choices) -> Columns:
    features = named_features(table, choices.features)
    if choices.label is None:
        label, *rivals = guessed_labels(table, choices, features)
    else:
        label, rivals = position(table.headings, choices.label), []
    doubts = [Doubt("label", [[k] for k in (label, *rivals)])] if rivals else []

    others: dict[int, str] = {}
    if not features:
        takes_all = is_all(choices.features)
        features, others = (every_feature if takes_all else two_features)(table, label)
        if len(features) < 2:
            check_lone_feature(table, features, label, choices)
        if sets := rival_features(table, features, others, takes_all):
            doubts.append(Doubt("features", [features, *sets]))
    if len({*features, label}) <= len(features):
        raise refusal("same_column")

    notes = [columns_note(table, features, label)]
    unused = "other_matrix" if is_all(choices.features) else "unused"
    for flaw in ("", *FLAWS, "text"):
        if passed := [k for k in others if others[k] == flaw]:
            values = {"names": table.names(passed), "total": len(passed)}
            notes.append(Note(flaw or unused, values))
    return Columns(features, label, notes, doubts)


def columns_note(table: Table, features: list[int], label: int) -> Note:
    said: dict[str, object] = {"label": table.name(label)}
    match [*map(table.name, features)]:
        case [name]:
            return Note("one_column", said | {"name": name})
        case [across, up]:
            return Note("columns", said | {"across": across, "up": up})
        case names:
            return Note("many_columns", said | {"names": listed(names), "total": len(names)})


def guessed_labels(table: Table, choices: Choices, features: Sequence[int] = ()) -> list[int]:
    """The likeliest first."""
    if not features and not any(column.is_numeric for column in table.columns.values()):
        raise too_few_numbers(table)
    if len(table.columns) < 2:
        raise refusal("only_columns", names=table.names(table.columns))
    classes = [key for key in (choices.positive, choices.negative) if key is not None]
    candidates = label_candidates(table, features, classes, is_all(choices.classes))
    best = table.columns.get(candidates[0])
    if not best or classes or (is_all(choices.classes) and best.lists_classes):
        return candidates
    if best.position == table.grid.label and best.look > Look.MEASURED:
        return candidates
    # Beside one other column it has to be plain, as the two might be a place with no label.
    rest = [column for column in table.columns.values() if column is not best]
    is_alone = not features and sum(column.is_numeric for column in rest) == 1
    is_plain = best.is_named_label or best.look == Look.CLASSES or best.is_well_filled
    if best.can_be_label and (is_plain or not is_alone):
        return candidates
    if len(best.classes) > MAX_CLASSES:
        raise refusal("many_classes", column=table.name(best.position), limit=MAX_CLASSES)
    if is_alone and any(map(holds_figures, rest)):
        raise too_few_numbers(table, best.position)
    values = listed(map(plain_name, dict.fromkeys(filter(None, best.cells))))
    raise refusal("measured_label", column=table.name(best.position), values=values)


def holds_figures(column: Column) -> bool:
    """Text such as 12 cm, which was probably meant as a feature."""
    figures = sum(bool(re.match(r"\W{0,3}\d", cell)) for cell in column.cells)
    is_text = not (column.is_numeric or column.is_named_id or DATE_NAME.fullmatch(column.name))
    return is_text and 2 * figures >= column.count > 0


def check_lone_feature(table: Table, features: list[int], label: int, choices: Choices) -> None:
    """One feature will do, unless it is no measurement, or a second seems to have gone unread."""
    rest = [column for k, column in table.columns.items() if k != label]
    if not features or (not is_all(choices.features) and any(map(holds_figures, rest))):
        raise too_few_numbers(table, label)
    flaw = flaw_of(table, lone := table.columns[features[0]])
    if flaw in ("split", "date") or (flaw == "id" and lone.is_named_id):
        raise too_few_numbers(table, label)


def too_few_numbers(table: Table, label: int | None = None) -> DataError:
    """It names the column that comes nearest: the one in which most cells have a digit."""
    worded = [c for c in table.columns.values() if not c.is_numeric and c.position != label]
    if not worded:
        return refusal("few_numbers")
    column = max(worded, key=lambda c: sum(bool(re.search(r"\d", cell)) for cell in c.cells))
    value = plain_name(min((cell for cell in column.cells if not marks_of(cell)), key=is_gap))
    code = "only_words" if len(worded) == len(table.columns) else "not_numbers"
    return refusal(code, column=table.name(column.position), value=value)


def labels_of(table: Table, label: int) -> Labels:
    return Labels(table.column(label), table.name(label), table.decimal)


def choose(
    table: Table, choices: Choices, room: Room = TRAINABLE, test: tuple[str, Table] | None = None
) -> Reading:
    """`test` is the name and the table of another file, which holds the points to test on."""
    if choices.classes is not None and not is_all(choices.classes):
        raise refusal("bad_classes", value=plain_name(choices.classes))
    if choices.classes and (choices.positive is not None or choices.negative is not None):
        raise refusal("all_or_sides")
    columns = columns_of(table, choices)
    features = columns.features
    notes = columns.notes + [doubt.note(table) for doubt in columns.doubts]
    y, classes, said = classes_in(table, columns.label, choices)
    notes += said

    test = test or second_matrix(table, columns, choices.held_out)
    unseen, about_test = held_out_points(*test, table, columns, y, room) if test else (None, [])
    if unused := [name for name in table.grid.test_sets if not test or name != test[0]]:
        about_test.append(Note("variables", {"names": listed(map(plain_name, unused))}))

    wanted = np.flatnonzero(~np.isnan(y))
    kept = subsample(wanted, choices.subsample)
    room.check(len(kept), len(features))
    if len(kept) < len(wanted):
        notes.append(Note("subsample", {"kept": len(kept), "total": len(wanted)}))

    rows, y = table.rows[kept], y[kept]
    X, usable = np.empty((len(rows), len(features))), np.ones(len(rows), dtype=bool)
    for axis, k in enumerate(features):
        cells = table.column(k, rows)
        X[:, axis] = [number(cell, table.decimal) for cell in cells]
        lost, gaps = usable & np.isnan(X[:, axis]), np.zeros(len(rows), dtype=bool)
        gaps[lost] = [is_gap(cell) for cell in compress(cells, lost)]
        unread = lost & ~gaps
        example = plain_name(cells[unread.argmax()])
        notes += skipped("gap", lines(rows, gaps), column=table.name(k))
        notes += skipped("unread", lines(rows, unread), column=table.name(k), value=example)
        usable &= ~lost
        notes += unit_notes(table.name(k), cells, X[:, axis])
        if not usable.any() and np.isnan(X[:, axis]).all():
            raise refusal("no_numbers", column=table.name(k), value=example)
        if not usable.any():
            gappy = compress(features, np.isnan(X.T[: axis + 1]).sum(axis=1))
            raise refusal("no_whole_rows", names=table.names(gappy))

    X, y, rows = X[usable] + 0.0, y[usable], rows[usable]
    every_note = (*table.notes, *notes, *about_test)
    unnamed = subscripted("x", len(features))
    names = tuple(table.headings[k] or unnamed[n] for n, k in enumerate(features))
    written = tuple(note.written(catalogue()) for note in every_note)
    unseen = unseen and replace(unseen, features=names, classes=classes)
    return Reading(Points(X, y, names, classes, written, unseen), rows, every_note, columns)


def held_out_names(table: Table, features: Sequence[int], label: int) -> list[str]:
    """The other matrices with labels, if the points come from the like columns of the first."""
    return [*table.grid.test_sets] if label == table.grid.label and max(features) < label else []


def second_matrix(table: Table, columns: Columns, asked: str | bool) -> tuple[str, Table] | None:
    """Another matrix of the same file, and its name."""
    names = held_out_names(table, columns.features, columns.label)
    if isinstance(asked, str) and asked not in names:
        raise refusal("no_held_out", name=plain_name(asked))
    if not (asked and names):
        return None
    grid = table.grid.test_sets[name := asked if isinstance(asked, str) else names[0]]
    return name, Table(grid, np.arange(len(grid.rows)), ("",) * grid.cells.shape[1])


def held_out_points(
    name: str, other: Table, table: Table, columns: Columns, y: Floats, room: Room
) -> tuple[Points | None, list[Note]]:
    """From the like columns of the `other` table. Each class keeps its `y` from `table`."""
    is_named = any(other.headings)
    *features, label = (
        position(other.headings, table.headings[k] if is_named and table.headings[k] else k)
        for k in (*columns.features, columns.label)
    )
    spelled = dict(zip(table.column(columns.label), y.tolist(), strict=True))
    sides = {class_of(cell, table.decimal): side for cell, side in spelled.items()}
    rows = subsample(other.rows, room.points(len(features)))
    X = np.array([[number(c, other.decimal) for c in other.column(k, rows)] for k in features]).T
    y = np.array([sides.get(class_of(c, other.decimal), np.nan) for c in other.column(label, rows)])
    whole = ~np.isnan(X).any(axis=1) & ~np.isnan(y)
    notes = [Note("held_out", {"name": plain_name(name), "total": int(whole.sum())})]
    if len(rows) < len(other.rows):
        notes.append(Note("subsample", {"kept": len(rows), "total": len(other.rows)}))
    notes += skipped("held_out_skipped", lines(rows, ~whole), name=plain_name(name))
    return Points(X[whole] + 0.0, y[whole]) or None, notes


def lines(rows: Ints, which: Bools) -> list[int]:
    return (rows[which] + 1).tolist()


def classes_in(
    table: Table, label: int, choices: Choices
) -> tuple[Floats, tuple[str, ...], list[Note]]:
    """Each row's y, or NaN if it is left out; the names of the classes; and the notes on both."""
    labels = labels_of(table, label)

    def gaps(y: Floats) -> list[Note]:
        return skipped("gap", lines(table.rows, np.isnan(y)), column=table.name(label))

    if choices.classes and len(labels.names) > 2:
        y, names = labels.numbered()
        return y, names, [numbering_note(names), *gaps(y)]
    # Where every class is kept, a lone one needs no side.
    sides = labels.sides(choices.negative, labels.doubtful if choices.classes else choices.positive)
    y = labels.y(sides)
    others = skipped("other_class", lines(table.rows, y == 0), names=labels.name(sides, 0))
    notes = class_notes(labels, sides) + gaps(y) + others
    return np.where(y == 0, np.nan, y), labels.legend(sides), notes


def numbering_note(names: Sequence[str]) -> Note:
    return Note("all_classes", {"total": len(names), "names": ", ".join(names)})


def unit_notes(column: str, cells: list[str], values: Floats) -> list[Note]:
    """An example for each currency or per cent sign in the column."""
    if BARE_FIGURES.fullmatch("".join(cells)):
        return []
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
