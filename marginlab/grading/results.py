"""The marks of a class: a gradebook, feedback for each student, and a summary for the teacher."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from html import escape

import numpy as np

from marginlab.export.tables import inert
from marginlab.grading.assignment import Assignment, Progress, Sheet
from marginlab.grading.documents import Files, html_page, workbook
from marginlab.grading.handing_out import filled, paper, title_of
from marginlab.grading.layout import columns_of, conventions_in, givens_of, task_html
from marginlab.grading.marks import Marked, StepMark, marked
from marginlab.grading.submissions import Named, Reject, sorted_out
from marginlab.grading.tasks import PLANS, Task
from marginlab.homework.notation import Notation
from marginlab.homework.problems import are_simple
from marginlab.text import Catalogue, catalogue
from marginlab.text.markup import html_table

MOST_SLIPS = 10
SIGNS = {"right": "✓", "again": "(✓)"}


@dataclass(frozen=True)
class Result:
    sheet: Sheet
    attempts: list[Marked]  # one for each file
    rejects: list[Reject]

    @property
    def marked(self) -> Marked | None:
        """Between files that differ, it is the teacher who chooses."""
        answers = [each.submission.answers for each in self.attempts]
        return self.attempts[0] if answers and all(each == answers[0] for each in answers) else None

    @property
    def status(self) -> str:
        if self.attempts:
            return "marked" if self.marked else "repeated"
        return "unusable" if self.rejects else "missing"


@dataclass(frozen=True)
class Results:
    assignment: Assignment
    students: list[Result]
    strays: list[Reject]  # that belong to nobody

    @property
    def out_of(self) -> int:
        return sum(len(task.y) for task in self.assignment.tasks)

    @property
    def marked(self) -> list[Marked]:
        return [each.marked for each in self.students if each.marked]


def results_of(
    assignment: Assignment, files: Iterable[Named], progress: Progress = iter
) -> Results:
    pile, rejects = sorted_out(assignment, files), dict[str, list[Reject]]()
    for reject in pile.rejects:
        rejects.setdefault(reject.code, []).append(reject)
    students = [
        Result(
            sheet,
            [marked(sheet, each) for each in pile.submissions.get(sheet.code, [])],
            rejects.get(sheet.code, []),
        )
        for sheet in progress(assignment.sheets)
    ]
    return Results(assignment, students, rejects.get("", []))


def name_of(rule: str, text: Catalogue) -> str:
    return text.learner(PLANS[rule].learner)


def notes_on(result: Result, text: Catalogue) -> Iterator[str]:
    """Whatever the teacher should look at."""
    if result.status == "missing":
        yield text("marks.missing")
    for reject in result.rejects:
        yield text(f"marks.reject.{reject.why}", file=reject.file)
    if len(result.attempts) > 1:
        files = "; ".join(
            text("marks.attempt", file=each.submission.file, total=each.total)
            + f" ({each.submission.saved[:16].replace('T', ' ')} UTC)" * bool(each.submission.saved)
            for each in result.attempts
        )
        yield text("marks.same_twice" if result.marked else "marks.repeated", files=files)
    for rule, steps in result.marked.steps.items() if result.marked else ():
        for t, mark in enumerate(steps):
            if result.marked and mark.verdict == "unread":
                typed = " ".join(
                    result.marked.submission.answers[rule][t][box] for box in mark.boxes
                )
                yield text("marks.unread", problem=name_of(rule, text), step=t + 1, typed=typed)


def to_look_at(results: Results, text: Catalogue) -> list[list[str]]:
    """An ID, a name, and what is the matter."""
    known = [
        [each.sheet.student.id, each.sheet.student.name, " ".join(notes)]
        for each in results.students
        if (notes := list(notes_on(each, text)))
    ]
    return known + [["", "", text(f"marks.reject.{r.why}", file=r.file)] for r in results.strays]


def commonest_slips(results: Results, text: Catalogue) -> list[list[str]]:
    """How many students made it, in how many steps, where, and what it is."""
    students, steps = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for each in results.marked:
        made = [(rule, m.slip.why) for rule, marks in each.steps.items() for m in marks if m.slip]
        students.update(dict.fromkeys(made).keys())
        steps.update(made)
    ranked = sorted(students, key=lambda key: (-students[key], -steps[key]))[:MOST_SLIPS]
    return [
        [
            str(students[rule, why]),
            str(steps[rule, why]),
            name_of(rule, text),
            text.first(f"cause.{why}", f"marks.why.{why}"),
        ]
        for rule, why in ranked
    ]


def headline(results: Results, text: Catalogue) -> str:
    counts = {"count": len(results.marked), "students": len(results.students)}
    if not results.marked:
        return text("marks.none", **counts)
    mean = sum(each.total for each in results.marked) / len(results.marked)
    return text("marks.headline", **counts, mean=f"{mean:.1f}", out_of=results.out_of)


def gradebook(results: Results, text: Catalogue) -> list[list[object]]:
    """A student who has no mark gets an empty cell, never a 0."""
    rules = [task.rule for task in results.assignment.tasks]
    rows: list[list[object]] = [["id", "name", "status", "total", "out_of", *rules, "notes"]]
    for each in results.students:
        student, marks = each.sheet.student, each.marked
        points = [marks and marks.points[rule] for rule in rules]
        notes = " ".join(notes_on(each, text))
        rows.append(
            [
                student.id,
                student.name,
                each.status,
                marks and marks.total,
                results.out_of,
                *points,
                notes,
            ]
        )
    return rows


def gradebook_csv(rows: list[list[object]]) -> bytes:
    out = io.StringIO()
    cells = ([inert(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(cells)
    return out.getvalue().encode("utf-8-sig", errors="replace")


def remark(task: Task, mark: StepMark, text: Catalogue) -> str:
    if mark.slip and mark.due:
        rows = task.convention.written(np.atleast_2d(mark.due.weights))
        write = Notation(decimals=not are_simple(rows.ravel().tolist())).vector
        due = text(
            "feedback.due",
            score=write(np.ravel(mark.due.score)),
            weights=", ".join(map(write, rows)),
        )
        opening = "feedback.again" if mark.earns else f"practice.where.{mark.slip.where}"
        return f"{text(opening)} {mark.slip.advice(text)} {due}"
    columns = columns_of(task, text)
    boxes = [
        f"{c.heading} {s}".strip()
        for c in columns
        for name, s in c.boxes.items()
        if name in mark.boxes
    ]
    verdict = "follows" if mark.verdict == "right" and mark.follows else mark.verdict
    return text(f"feedback.{verdict}", boxes=", ".join(boxes))


def feedback_page(results: Results, result: Result, text: Catalogue) -> bytes:
    marks, title = result.marked, title_of(results.assignment, text)
    points = {"total": marks and marks.total, "out_of": results.out_of}
    body = f"<p>{escape(text(f'feedback.status.{result.status}', **points))}</p>"
    if marks:
        body += f"<p>{escape(conventions_in(result.sheet.tasks[0], text))}</p>"
        for task in result.sheet.tasks:
            items = "".join(
                f'<li><span class="{"" if mark.earns else "wrong"}">'
                f"{text('practice.step', step=t + 1)} {SIGNS.get(mark.verdict, '✗')}"
                f"</span> {escape(remark(task, mark, text))}</li>"
                for t, mark in enumerate(marks.steps[task.rule])
            )
            box = partial(filled, marks.submission.answers[task.rule], text)
            body += task_html(task, text, box, givens_of(task, text), f"<ul>{items}</ul>")
    return html_page(title, paper(title, result.sheet, body, "feedback", text), text.language)


def summary_html(results: Results, text: Catalogue) -> str:
    title = escape(title_of(results.assignment, text))
    body = f"<h2>{title}</h2><p>{escape(headline(results, text))}</p>"
    students = ((each.sheet.student, each.marked) for each in results.students)
    totals = [[who.id, who.name, str(marks.total) if marks else "–"] for who, marks in students]
    tables = {
        "look": (("id", "name", "matter"), to_look_at(results, text)),
        "slips": (("students", "steps", "problem", "slip"), commonest_slips(results, text)),
        "title": (("id", "name", "total"), totals),
    }
    for key, (columns, rows) in tables.items():
        if rows:
            headings = (text(f"marks.column.{name}") for name in columns)
            body += f"<h3>{text(f'marks.{key}')}</h3>{html_table(headings, rows, key)}"
    return f'<article class="ml-paper summary">{body}</article>'


def handed_back(results: Results) -> Files:
    text = catalogue(results.assignment.language)
    rows = gradebook(results, text)
    files = {
        "gradebook.csv": gradebook_csv(rows),
        "gradebook.xlsx": workbook(rows, [14, 24, *[11] * (len(rows[0]) - 3), 60]),
        "summary.html": html_page(text("marks.title"), summary_html(results, text), text.language),
    }
    for each in results.students:
        number = re.sub(r"[\W_]+", "_", each.sheet.student.id)[:40]
        files[f"feedback/{number}-{each.sheet.code}.html"] = feedback_page(results, each, text)
    return files
