"""Assigning and marking as the teacher's page orders them: in a worker, and never cached."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from learners import progress
from marginlab.data.reading.notes import refusal
from marginlab.grading.archives import Given, Unpacker
from marginlab.grading.assignment import ASSIGNMENT, assigned, assignment_in
from marginlab.grading.decisions import DECISIONS, decisions_in, decisions_json
from marginlab.grading.documents import zipped
from marginlab.grading.handing_back import handed_back
from marginlab.grading.handing_out import handed_out, sheet_html
from marginlab.grading.results import Results, results_of
from marginlab.grading.roster import read_roster
from marginlab.homework.courses import COURSES
from marginlab.text import catalogue
from marginlab.workers import shared_out
from marginlab.workers.jobs import LARGE

long_job = shared_out(lambda *_: LARGE + 1, seconds=600)  # the largest class takes a few minutes


@dataclass(frozen=True)
class Order:
    class_list: bytes
    reading: tuple[tuple[str, str], ...]  # keywords of `read_roster`
    title: str
    rules: tuple[str, ...]
    course: str
    language: str
    secret: str
    is_secret_made: bool


@dataclass(frozen=True)
class Made:
    archive: bytes
    names: tuple[str, ...]  # of the files in it
    first_sheet: str  # as HTML


def counted(students: Sequence[Any]) -> Iterator[Any]:
    """Reports how many are done, and keeps the learners from reporting their steps meanwhile."""
    for done, student in enumerate(students):
        progress.report(done, len(students))
        listener = progress.listener.set(None)
        yield student
        progress.listener.reset(listener)


@long_job
def assign(order: Order) -> Made:
    students = read_roster(order.class_list, **dict(order.reading)).students
    choices = order.rules, COURSES[order.course], order.title, order.language
    assignment = assigned(students, order.secret, *choices, counted)
    files = handed_out(assignment, order.secret * order.is_secret_made)
    first = sheet_html(assignment, assignment.sheets[0], catalogue(order.language), is_key=False)
    return Made(zipped(files), tuple(files), first)


@long_job
def mark(kept: tuple[Given, ...], answers: tuple[Given, ...]) -> tuple[Results, bytes]:
    """`kept` are the teacher's own files, alone or in archives. Also gives `assignment.json`."""
    assignments, decisions = set(), []
    for file in Unpacker(kept):
        if b'"marginlab-decisions"' in file.content[:200]:
            decisions.append(file.content)
        elif not file.is_packed or PurePosixPath(file.name).name == ASSIGNMENT:
            assignments.add(file.content)
    if len(assignments) != 1:
        raise refusal("assignment_several" if assignments else "assignment_foreign")
    assignment = assignment_in(content := assignments.pop())
    seal, out_of = assignment.decisions_seal, assignment.out_of
    decided = [each for file in decisions for each in decisions_in(file, seal, out_of)]
    return results_of(assignment, answers, counted).decided(decided), content


@long_job
def marks_archive(results: Results, assignment: bytes) -> bytes:
    """It holds the assignment and the decisions, so it is all that marking again needs."""
    kept = {ASSIGNMENT: assignment, DECISIONS: decisions_json(results.decisions, results.seal)}
    return zipped(handed_back(results) | kept)
