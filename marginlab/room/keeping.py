"""What the presenter keeps of a room: its answers as CSV, and its cloud as a set of points."""

from collections.abc import Iterable

from marginlab.data.own import listed_points
from marginlab.export.tables import csv_of, inert
from marginlab.room.polls import Answer, Poll
from marginlab.work.pieces import Piece
from marginlab.work.points import points_piece

COLUMNS = ("question", "scene", "asked", "kind", "round", "answer", "right", "x1", "x2")
COLUMNS_OF_A_LINE = ("x1_end", "x2_end")


def answers_csv(polls: Iterable[Poll]) -> str:
    """No row names a device, so no two can be told to come from one person."""
    rows: list[Iterable[object]] = [(*COLUMNS, *COLUMNS_OF_A_LINE)]
    for number, poll in enumerate((each for each in polls if any(each.rounds)), start=1):
        about = number, inert(poll.headline), inert(poll.question), poll.kind
        for turn, answers in enumerate(poll.counted, start=1):
            rows += [(*about, turn, *cells_of(poll, answer)) for answer in answers]
    return csv_of(rows)


def cells_of(poll: Poll, answer: Answer) -> list[object]:
    if poll.kind == "vote":
        is_right = "" if poll.right < 0 else int(answer[0] == poll.right)
        return [inert(poll.choices[int(answer[0])]), is_right, *[""] * 4]
    if poll.kind == "gather":
        return [inert(poll.choices[2 + (answer[2] > 0)]), "", *answer[:2], "", ""]
    return ["", "", *answer]


def cloud_piece(poll: Poll) -> Piece:
    return points_piece("points", listed_points(poll.counted[-1], poll.choices))
