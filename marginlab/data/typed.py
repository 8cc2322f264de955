"""Points as the text of an editable table: three cells a row, some rows perhaps half typed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import isnan, nan
from typing import Any
from uuid import uuid4

from learners.options import MAX_MAGNITUDE
from marginlab.data.own import checked_points
from marginlab.data.points import Points
from marginlab.data.reading.cells import is_gap, marks_of, number
from marginlab.data.reading.choosing import class_notes
from marginlab.data.reading.classes import Labels
from marginlab.data.reading.notes import Note, listed, refusal, skipped

COLUMNS = ("x1", "x2", "y")
LEAST_ROWS = 5

Row = dict[str, Any]


def typed_number(cell: str) -> float:
    """Also reads a fraction. NaN for 1,234, which could be either of two numbers.

    >>> typed_number("−1/4"), typed_number("1,5"), typed_number("1,234"), typed_number("1/0")
    (-0.25, 1.5, nan, nan)
    """
    if "," in cell and len(marks_of(cell)) > 1:
        return nan
    top, slash, bottom = cell.partition("/")
    value = number(top) / (number(bottom) or nan) if slash else number(cell)
    return value if abs(value) <= MAX_MAGNITUDE else nan


def rows_of(points: Points) -> list[Row]:
    def written(value: float) -> str:
        return repr(value).removesuffix(".0")

    return [
        {"x1": written(x1), "x2": written(x2), "y": f"{y:+.0f}"}
        for (x1, x2), y in zip(points.X.tolist(), points.y.tolist(), strict=True)
    ]


@dataclass
class TypedTable:
    """The editor reports all its edits since `start`, so `start` must not move while it shows."""

    points: Points  # the last that could be read
    start: list[Row]
    rows: list[Row]
    notes: list[Note] = field(default_factory=list)
    id: str = field(default_factory=lambda: uuid4().hex)

    @classmethod
    def of(cls, points: Points) -> "TypedTable":
        """With blank rows, as only a cell that exists can be pasted into."""
        rows = rows_of(points) + [{}] * max(1, LEAST_ROWS - len(points))
        return cls(points, rows, rows)

    def edit(self, edits: Mapping[str, Any]) -> Points:
        changed, deleted = edits["edited_rows"], set(edits["deleted_rows"])
        kept = [row | changed.get(k, {}) for k, row in enumerate(self.start) if k not in deleted]
        self.rows, self.notes = kept + edits["added_rows"], []
        self.points, self.notes = read_rows(self.rows, self.points)
        return self.points


def read_rows(rows: list[Row], before: Points) -> tuple[Points, list[Note]]:
    """The names of the points `before` are kept, unless the rows bring classes of their own."""
    X, cells, unfinished = [], [], []
    for line, row in enumerate(rows, start=1):
        x1, x2, label = (str(row.get(name) or "") for name in COLUMNS)
        place = [typed_number(x1), typed_number(x2)]
        if not (any(map(isnan, place)) or is_gap(label)):
            X.append(place)
            cells.append(label)
        elif (x1 + x2 + label).strip():
            unfinished.append(line)
    notes = skipped("unfinished", unfinished)
    if not cells:
        return checked_points([], []), notes

    labels = Labels(cells, "y")
    if len(labels.names) > 2:
        raise refusal("typed_classes", names=listed(labels.names.values()))
    sides = labels.sides(positive=labels.doubtful)
    classes = labels.legend(sides)
    if any(classes):
        notes += class_notes(labels, sides)
    names = (*before.features, *(classes if any(classes) else before.classes))
    return checked_points(X, labels.y(sides), names), notes
