"""A student's progress with each practice problem, as one piece of work."""

from dataclasses import asdict

from marginlab.homework.progress import PracticeState, progress_in
from marginlab.work.pieces import Piece, piece_of, reading

FORMAT = "marginlab-practice"
VERSION = 1
MOST_PROBLEMS = 200  # The ones worked on longest ago are forgotten.


def practice_piece(record: dict[str, PracticeState]) -> Piece:
    problems = {name: asdict(each) for name, each in [*record.items()][-MOST_PROBLEMS:]}
    document = {"format": FORMAT, "version": VERSION, "problems": problems}
    return piece_of("practice", document, len(problems))


def practice_in(content: bytes) -> dict[str, PracticeState]:
    if not content:
        return {}
    with reading("practice", content, FORMAT, VERSION) as document:
        return {name: progress_in(entry) for name, entry in document["problems"].items()}
