"""Points as the text of an editable table: the features, then the label, some rows half typed."""

import json
from dataclasses import dataclass, replace
from functools import cache
from math import isnan
from typing import Any

import numpy as np

from learners import InputError
from learners.geometry import Floats
from learners.options import MAX_CLASSES, MAX_POINTS
from marginlab.cache import cached_property
from marginlab.data.own import MAX_FEATURES, MAX_VALUES, NO_POINTS, checked_points
from marginlab.data.points import DataError, Points, subscripted
from marginlab.data.reading.cells import class_of, is_gap, tidy
from marginlab.data.reading.choosing import class_notes, numbering_note
from marginlab.data.reading.classes import Labels
from marginlab.data.reading.notes import Note, listed, refusal, skipped
from marginlab.data.typed_numbers import typed_number

LEAST_ROWS = 5
MAX_ROWS = MAX_POINTS + 1_000  # some may be blank or unfinished
MAX_CELLS = 2 * MAX_VALUES  # likewise
MAX_CELL = 100  # characters
SIGNED = {"-1": -1.0, "+1": 1.0}

Row = dict[str, Any]  # by column: x1, x2, …, and y
Labelling = tuple[Floats, tuple[str, ...], list[Note]]  # y, the classes' names, and what to say


@cache
def columns_for(dimension: int) -> tuple[str, ...]:
    return *(f"x{k + 1}" for k in range(dimension)), "y"


def is_number(name: str) -> bool:
    return isinstance(class_of(name), float)


def written_labels(classes: tuple[str, ...]) -> tuple[str, ...]:
    """Each class as the table shows it. Of two, words give way to ±1, which fit a narrow cell.

    >>> written_labels(("0", "1")), written_labels(("no", "yes")), written_labels(("a", "b", "c"))
    (('0', '1'), ('-1', '+1'), ('a', 'b', 'c'))
    """
    if len(classes) > 2:
        return classes
    names = tuple(name or sign for name, sign in zip(classes, SIGNED, strict=True))
    are_two_numbers = all(map(is_number, names)) and len(set(map(class_of, names))) == 2
    return names if are_two_numbers else tuple(SIGNED)


def rows_of(points: Points) -> list[Row]:
    def written(value: float) -> str:
        return repr(value).removesuffix(".0")

    columns, labels = columns_for(points.dimension), written_labels(points.classes)
    return [
        dict(zip(columns, [*map(written, x), labels[int(k)]], strict=True))
        for x, k in zip(points.X.tolist(), points.class_numbers, strict=True)
    ]


def cells_of(rows: list[Row], before: Points) -> list[list[str]]:
    """As wide as the widest row; or, if none has a cell, as the points `before`."""
    dimension = max((len(row) - ("y" in row) for row in rows), default=0) or before.dimension
    return [[str(row.get(name) or "") for name in columns_for(dimension)] for row in rows]


def rows_in(cells: object) -> list[Row]:
    """From a list of texts for each row, as the browser holds them."""
    if not isinstance(cells, list) or not all(isinstance(row, list) for row in cells):
        raise InputError("the table is not a list of rows")
    if len(cells) > MAX_ROWS:
        raise refusal("too_many_typed", count=len(cells), limit=MAX_POINTS)
    dimension = max([2, *map(len, cells)]) - 1
    if dimension > MAX_FEATURES or len(cells) * dimension > MAX_CELLS:
        raise too_wide(sum(map(any, cells)), dimension)
    columns, blanks = columns_for(dimension), [""] * (dimension + 1)
    return [
        {name: str(cell)[:MAX_CELL] for name, cell in zip(columns, row + blanks, strict=False)}
        for row in cells
    ]


def too_wide(count: int, dimension: int) -> DataError:
    limits = {"features": MAX_FEATURES, "values": MAX_VALUES}
    return refusal("too_wide_typed", count=count, width=dimension, **limits)


@dataclass
class TypedTable:
    points: Points  # the last that could be read
    rows: list[Row]

    @classmethod
    def of(cls, points: Points) -> "TypedTable":
        rows = rows_of(points) + [{}] * max(1, LEAST_ROWS - len(points))
        return cls(points, rows)

    @cached_property
    def text(self) -> str:
        """The cells as JSON, which `rows_in` takes back."""
        return json.dumps(cells_of(self.rows, self.points), separators=(",", ":"))

    @cached_property
    def reading(self) -> tuple[Points, list[Note]] | DataError:
        """The points in the rows and what there is to say of them, or why there are none."""
        return self.read(keeps_classes=False)

    def read(self, keeps_classes: bool) -> tuple[Points, list[Note]] | DataError:
        try:
            return read_rows(self.rows, self.points, keeps_classes)
        except DataError as error:
            return error

    @property
    def notes(self) -> list[Note]:
        return [] if isinstance(self.reading, DataError) else self.reading[1]

    @property
    def waits_for_classes(self) -> bool:
        """Whether it can be read only by keeping more than two."""
        return isinstance(self.reading, DataError) and self.reading.code == "typed_classes"

    def retyped(self, rows: list[Row], keeps_classes: bool = False) -> "TypedTable":
        table = TypedTable(self.points, rows)
        table.reading = table.read(keeps_classes)
        if not isinstance(table.reading, DataError):
            table.points = table.reading[0]
        return table


def read_rows(
    rows: list[Row], before: Points, keeps_classes: bool = False
) -> tuple[Points, list[Note]]:
    """The names of the points `before` are kept, unless the rows bring classes of their own.

    More than two labels are refused, unless it `keeps_classes` or those points have as many.
    """
    X, cells, unfinished, read = [], [], [], cache(typed_number)
    for line, (*entries, label) in enumerate(cells_of(rows, before), start=1):
        place = list(map(read, entries))
        if not (any(map(isnan, place)) or is_gap(label)):
            X.append(place)
            cells.append(label)
        elif "".join([*entries, label]).strip():
            unfinished.append(line)
    notes = skipped("unfinished", unfinished)
    if not cells:
        return NO_POINTS, notes
    if len(X) * len(X[0]) > MAX_VALUES:
        raise too_wide(len(X), len(X[0]))

    keeps_classes |= before.is_multiclass
    y, classes, said = known_labels(cells, before) or new_labels(cells, before, keeps_classes)
    points = checked_points(X, y, (*feature_names(np.array(X), before), *classes))
    if before.held_out and points.dimension == before.dimension:
        unseen, is_same = before.held_out, classes == before.classes
        points = replace(points, held_out=unseen if is_same else unseen.with_classes(classes))
    if before.held_out and not points.held_out:
        notes.append(Note("held_out_dropped"))
    return points, notes + said


def feature_names(X: Floats, before: Points) -> tuple[str, ...]:
    """They outlast a column that is added or removed, but not other points of another width."""
    dimension = X.shape[1]
    shared, unnamed = min(dimension, before.dimension), subscripted("x", dimension)
    are_the_same = dimension == before.dimension or np.array_equal(
        X[:, :shared], before.X[:, :shared]
    )
    return before.features[:shared] + unnamed[shared:] if are_the_same else unnamed


def known_labels(cells: list[str], before: Points) -> Labelling | None:
    """Where every class has a name, and every cell is one of them, or what was shown for it."""
    classes = before.classes
    numbers = {class_of(name): k for k, name in enumerate(classes)}
    shown = {tidy(name): k for k, name in enumerate(written_labels(classes))}
    found = {cell: shown.get(tidy(cell), numbers.get(class_of(cell), -1)) for cell in set(cells)}
    if not all(classes) or -1 in found.values():
        return None
    y = np.array([found[cell] for cell in cells], dtype=float)
    if not before.is_multiclass:
        return (
            2 * y - 1,
            classes,
            [Note("classes", {"positive": classes[1], "negative": classes[0]})],
        )
    # A class goes with its last row, or each slip of the hand would stay as an empty one.
    present, places = np.unique(y, return_inverse=True)
    names = tuple(classes[int(k)] for k in present)
    return (places.astype(float), names, [numbering_note(names)]) if len(names) > 2 else None


def new_labels(cells: list[str], before: Points, keeps_classes: bool) -> Labelling:
    labels = Labels(cells, "y")
    shows_signs = written_labels(before.classes) == tuple(SIGNED)
    if len(labels.names) <= 2:
        sides = labels.sides(positive=labels.doubtful)
        if any(classes := labels.legend(sides)):
            return labels.y(sides), classes, class_notes(labels, sides)
        return labels.y(sides), before.classes if shows_signs else classes, []

    if shows_signs:  # beside a third class, the two that were shown as ±1 need their names
        named = {sign: name for sign, name in zip(SIGNED, before.classes, strict=True) if name}
        labels = Labels([named.get(tidy(cell), cell) for cell in cells], "y")
    count, names = len(labels.names), listed(labels.names.values())
    if count > MAX_CLASSES:
        raise refusal("too_many_labels", count=count, limit=MAX_CLASSES, names=names)
    if count <= 2:
        return new_labels(labels.cells, NO_POINTS, keeps_classes)
    if not keeps_classes:
        raise refusal("typed_classes", names=names)
    y, numbered = labels.numbered()
    return y, numbered, [numbering_note(numbered)]
