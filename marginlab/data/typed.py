"""Points as the text of an editable table: three cells a row, some rows perhaps half typed."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import isnan
from typing import Any

from learners import InputError
from learners.options import MAX_POINTS
from marginlab.data.own import checked_points
from marginlab.data.points import DataError, Points
from marginlab.data.reading.cells import class_of, is_gap, tidy
from marginlab.data.reading.choosing import class_notes
from marginlab.data.reading.classes import Labels
from marginlab.data.reading.notes import Note, listed, refusal, skipped
from marginlab.data.typed_numbers import typed_number as typed_number

COLUMNS = ("x1", "x2", "y")
LEAST_ROWS = 5
MAX_ROWS = MAX_POINTS + 1_000  # some may be blank or unfinished
MAX_CELL = 100  # characters
SIGNED = {"+1": 1.0, "-1": -1.0}

Row = dict[str, Any]


def rows_of(points: Points) -> list[Row]:
    def written(value: float) -> str:
        return repr(value).removesuffix(".0")

    return [
        {"x1": written(x1), "x2": written(x2), "y": f"{y:+.0f}"}
        for (x1, x2), y in zip(points.X.tolist(), points.y.tolist(), strict=True)
    ]


def cells_of(row: Row) -> list[str]:
    return [str(row.get(name) or "") for name in COLUMNS]


def rows_in(cells: object) -> list[Row]:
    """From a list of three texts for each row, as the browser holds them."""
    if not isinstance(cells, list) or not all(isinstance(row, list) for row in cells):
        raise InputError("the table is not a list of rows")
    if len(cells) > MAX_ROWS:
        raise refusal("too_many_typed", count=len(cells), limit=MAX_POINTS)
    return [
        {name: str(cell)[:MAX_CELL] for name, cell in zip(COLUMNS, row, strict=False)}
        for row in cells
    ]


@dataclass
class TypedTable:
    points: Points  # the last that could be read
    start: list[Row]  # the rows that `edit` counts from
    rows: list[Row]

    @classmethod
    def of(cls, points: Points) -> "TypedTable":
        rows = rows_of(points) + [{}] * max(1, LEAST_ROWS - len(points))
        return cls(points, rows, rows)

    @cached_property
    def text(self) -> str:
        """The cells as JSON, which `rows_in` takes back."""
        return json.dumps([cells_of(row) for row in self.rows], separators=(",", ":"))

    @cached_property
    def reading(self) -> tuple[Points, list[Note]] | DataError:
        """The points in the rows and what there is to say of them, or why there are none."""
        try:
            return read_rows(self.rows, self.points)
        except DataError as error:
            return error

    @property
    def notes(self) -> list[Note]:
        return [] if isinstance(self.reading, DataError) else self.reading[1]

    def retyped(self, rows: list[Row]) -> "TypedTable":
        table = TypedTable(self.points, rows, rows)
        if not isinstance(table.reading, DataError):
            table.points = table.reading[0]
        return table

    def edit(self, edits: Mapping[str, Any]) -> Points:
        """Change it in place, by all the edits since `start`, as `st.data_editor` reports them."""
        changed, deleted = edits["edited_rows"], set(edits["deleted_rows"])
        kept = [row | changed.get(k, {}) for k, row in enumerate(self.start) if k not in deleted]
        table = self.retyped(kept + edits["added_rows"])
        if isinstance(table.reading, DataError):
            raise table.reading
        self.__dict__ = vars(table) | {"start": self.start}
        return self.points


def read_rows(rows: list[Row], before: Points) -> tuple[Points, list[Note]]:
    """The names of the points `before` are kept, unless the rows bring classes of their own."""
    X, cells, unfinished = [], [], []
    for line, (x1, x2, label) in enumerate(map(cells_of, rows), start=1):
        place = [typed_number(x1), typed_number(x2)]
        if not (any(map(isnan, place)) or is_gap(label)):
            X.append(place)
            cells.append(label)
        elif (x1 + x2 + label).strip():
            unfinished.append(line)
    notes = skipped("unfinished", unfinished)
    if not cells:
        return checked_points([], []), notes

    if y := known_labels(cells, before.classes):
        negative, positive = before.classes
        named = Note("classes", {"positive": positive, "negative": negative})
        return checked_points(X, y, (*before.features, negative, positive)), [*notes, named]
    labels = Labels(cells, "y")
    if len(labels.names) > 2:
        raise refusal("typed_classes", names=listed(labels.names.values()))
    sides = labels.sides(positive=labels.doubtful)
    classes = labels.legend(sides)
    if any(classes):
        notes += class_notes(labels, sides)
    names = (*before.features, *(classes if any(classes) else before.classes))
    return checked_points(X, labels.y(sides), names), notes


def known_labels(cells: list[str], classes: tuple[str, str]) -> list[float]:
    """Where both classes have names and every cell is one of them or ±1; otherwise empty."""
    named = {class_of(name): side for name, side in zip(classes, (-1.0, 1.0), strict=True)}
    sides = {cell: SIGNED.get(tidy(cell)) or named.get(class_of(cell), 0) for cell in set(cells)}
    return [sides[cell] for cell in cells] if all(classes) and all(sides.values()) else []
