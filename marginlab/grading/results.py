"""The marks of a class, as plain values. A decision changes them without marking anything again."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from marginlab.grading.archives import Given
from marginlab.grading.assignment import Assignment, Sheet
from marginlab.grading.decisions import Decision, latest
from marginlab.grading.feedback import notes_for_teacher, remark, sign_of, slips_made
from marginlab.grading.layout import conventions_in, givens_of, table_of
from marginlab.grading.marks import Marked, marked
from marginlab.grading.roster import Student
from marginlab.grading.submissions import Reject, Submission, sorted_out
from marginlab.text import LANGUAGES, Catalogue, catalogue
from marginlab.text.markup import rendered
from marginlab.waiting import ProgressBar

MOST_ATTEMPTS = 10  # different ones from one student, who must not hold up the class


@dataclass(frozen=True)
class Attempt:
    """One set of answers, marked."""

    digest: str
    files: tuple[str, ...]  # more than one if there are copies
    saved: str
    points: dict[str, int]  # by rule
    slips: tuple[tuple[str, str], ...]  # the rule and the cause, for each step that has one
    notes: dict[str, list[str]]  # what the teacher should look at, by language
    html: str  # the student's tables, with a remark on each step

    @property
    def total(self) -> int:
        return sum(self.points.values())


@dataclass(frozen=True)
class Result:
    student: Student
    sheet: str  # its number
    attempts: list[Attempt]  # the earliest first
    rejects: list[Reject]
    decision: Decision = field(default_factory=Decision)

    @property
    def counted(self) -> Attempt | None:
        """Between answers that differ, it is the teacher who chooses."""
        if chosen := self.decision.chosen:
            return next((each for each in self.attempts if each.digest == chosen), None)
        return self.attempts[0] if len(self.attempts) == 1 else None

    @property
    def total(self) -> float | None:
        if (mark := self.decision.mark) is not None:
            return int(mark) if mark == int(mark) else mark
        return self.counted.total if self.counted else None

    @property
    def status(self) -> str:
        if self.decision.mark is not None:
            return "overridden"
        if self.attempts:
            return "marked" if self.counted else "repeated"
        # A forged file says nothing about the student whom it names.
        return "unusable" if any(each.why != "unproven" for each in self.rejects) else "missing"

    @property
    def unseen(self) -> list[Attempt]:
        """The answers that came after the teacher had decided."""
        seen, is_decided = self.decision.seen, not self.decision.is_empty
        return [each for each in self.attempts if is_decided and each.digest not in seen]

    @property
    def needs_decision(self) -> bool:
        return self.status == "repeated" or bool(self.unseen)


@dataclass(frozen=True, eq=False)
class Results:
    title: str
    language: str
    rules: tuple[str, ...]
    out_of: int
    seal: str  # of its decisions
    students: list[Result]
    strays: list[Reject]  # that name nobody
    decisions: tuple[Decision, ...] = ()

    def decided(self, decisions: Iterable[Decision]) -> "Results":
        """Decisions about students who are not on this list are kept for a list that has them."""
        last = latest([*self.decisions, *decisions])
        students = [replace(r, decision=last.get(r.sheet, Decision())) for r in self.students]
        return replace(self, students=students, decisions=tuple(last.values()))


def work_html(sheet: Sheet, marks: Marked, text: Catalogue) -> str:
    tasks = []
    for task in sheet.tasks:
        table = table_of(task, text, givens_of(task, text), marks.submission.answers[task.rule])
        remarks = [
            (
                mark.earns,
                f"{text('practice.step', step=t)} {sign_of(mark)}",
                remark(task, mark, text),
            )
            for t, mark in enumerate(marks.steps[task.rule], start=1)
        ]
        tasks.append((table, remarks))
    conventions = conventions_in(sheet.tasks[0], text)
    return rendered("grading/work.html", conventions=conventions, tasks=tasks)


def attempt_of(sheet: Sheet, copies: Sequence[Submission], language: str) -> Attempt:
    marks = marked(sheet, first := copies[0])
    return Attempt(
        first.digest,
        tuple(each.file for each in copies),
        first.saved,
        marks.points,
        tuple(slips_made(marks)),
        {each: notes_for_teacher(marks, catalogue(each)) for each in LANGUAGES},
        work_html(sheet, marks, catalogue(language)),
    )


def results_of(
    assignment: Assignment, files: Sequence[Given], progress: ProgressBar = iter
) -> Results:
    pile, rejects = sorted_out(assignment, files), dict[str, list[Reject]]()
    for reject in sorted(pile.rejects):
        rejects.setdefault(reject.sheet, []).append(reject)

    def students() -> Iterator[Result]:
        for sheet in progress(assignment.sheets):
            copies, number = dict[str, list[Submission]](), sheet.number
            for each in sorted(pile.submissions.get(number, []), key=lambda s: (s.saved, s.file)):
                copies.setdefault(each.digest, []).append(each)
            earlier, last = (sets := list(copies.values()))[:-MOST_ATTEMPTS], sets[-MOST_ATTEMPTS:]
            surplus = [Reject(each[0].file, "surplus", number) for each in earlier]
            attempts = [attempt_of(sheet, each, assignment.language) for each in last]
            yield Result(sheet.student, number, attempts, rejects.get(number, []) + surplus)

    return Results(
        assignment.heading,
        assignment.language,
        tuple(task.rule for task in assignment.tasks),
        assignment.out_of,
        assignment.decisions_seal,
        list(students()),
        rejects.get("", []),
    )
