"""A user's own points as a piece of work, with the cells as they were typed."""

from dataclasses import dataclass
from typing import Any

from marginlab.cache import cached
from marginlab.data.own import NO_POINTS, Own
from marginlab.data.points import Points
from marginlab.data.typed import Row, TypedTable, cells_of, rows_in
from marginlab.experiment import Experiment, saved
from marginlab.experiment.link import query_string, read_link, to_query
from marginlab.work.pieces import Piece, piece_of, reading

FORMAT = "marginlab-points"
VERSION = 1


@dataclass(frozen=True)
class StoredPoints:
    points: Points = NO_POINTS
    typed: TypedTable | None = None
    lent: Experiment | None = None  # someone else's exercise, which these began as


def points_piece(
    kind: str, points: Points, rows: list[Row] | None = None, lent: Experiment | None = None
) -> Piece:
    document: dict[str, Any] = {"format": FORMAT, "version": VERSION}
    document["points"] = saved.written(Own(points=points))["points"]
    cells = cells_of(rows or [], points)
    document |= {"rows": cells} if rows is not None else {}
    document |= {"lent": query_string(to_query(lent))} if lent else {}
    return piece_of(kind, document, len(points) or sum(map(any, cells)))


@cached
def points_in(kind: str, content: bytes) -> StoredPoints:
    if not content:
        return StoredPoints()
    with reading(kind, content, FORMAT, VERSION) as document:
        points = Own(points=saved.points_in(document["points"])).points
        typed = TypedTable(points, rows_in(document["rows"])) if "rows" in document else None
        lent = read_link(document["lent"])[0] if "lent" in document else None
        return StoredPoints(points, typed, lent)
