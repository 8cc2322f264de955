"""The files of a marked class: gradebooks, feedback for each student, and the teacher's summary."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from marginlab.data.reading.notes import listed
from marginlab.grading import archives
from marginlab.grading.course_systems import import_files, own_columns
from marginlab.grading.documents import Files, csv_file, html_page, workbook
from marginlab.grading.feedback import how_marked, slip_name
from marginlab.grading.paper import MOST_ROWS
from marginlab.grading.results import MOST_ATTEMPTS, Attempt, Result, Results
from marginlab.grading.submissions import LARGEST_ANSWERS, TABLE_BYTES, Reject
from marginlab.grading.tasks import PLANS
from marginlab.text import Catalogue, catalogue
from marginlab.text.markup import rendered

MOST_SLIPS = 10
LIMITS = {
    "files": archives.MOST_FILES,
    "megabytes": archives.MOST_BYTES // 2**20,
    "member": archives.LARGEST_MEMBER // 2**20,
    "depth": archives.DEEPEST,
    "answers": LARGEST_ANSWERS // 1000,
    "tables": TABLE_BYTES // 2**20,
    "rows": MOST_ROWS,
    "attempts": MOST_ATTEMPTS,
}


def name_of(rule: str, text: Catalogue) -> str:
    return text.learner(PLANS[rule].learner)


def described(attempt: Attempt, text: Catalogue, quote: Callable[[str], str] = str) -> str:
    key = "marks.attempt_saved" if attempt.saved else "marks.attempt"
    return text(key, file=quote(attempt.files[0]), total=attempt.total, saved=attempt.saved)


def rejected(reject: Reject, text: Catalogue) -> str:
    return text(f"marks.reject.{reject.why}", file=reject.file, **LIMITS)


def notes_on(result: Result, sharing: list[str], text: Catalogue) -> Iterator[str]:
    """Whatever the teacher should look at. `sharing` are the others who gave the same answers."""
    counted, attempts = result.counted, result.attempts
    if result.status == "missing":
        yield text("marks.missing")
    if result.decision.chosen and not counted:
        yield text("marks.chosen_gone")
    if others := "; ".join(described(each, text) for each in attempts if each is not counted):
        yield text("marks.repeated" if result.total is None else "marks.passed_over", files=others)
    if result.unseen:
        yield text("marks.unseen", files="; ".join(described(each, text) for each in result.unseen))
    if counted and len(counted.files) > 1:
        yield text("marks.same_twice", files=listed(counted.files))
    if sharing:
        yield text("marks.shared", students=listed(sharing))
    yield from counted.notes[text.language] if counted else ()
    yield from (rejected(each, text) for each in result.rejects)


def notes_of(results: Results, text: Catalogue) -> list[str]:
    """For each student."""
    givers: dict[str, list[str]] = {}
    for each in results.students:
        for attempt in each.attempts:
            givers.setdefault(attempt.digest, []).append(each.student.id)

    def sharing(result: Result) -> list[str]:
        same = givers[result.counted.digest] if result.counted else []
        return [other for other in same if other != result.student.id]

    return [" ".join(notes_on(each, sharing(each), text)) for each in results.students]


def to_look_at(results: Results, text: Catalogue) -> list[list[str]]:
    """An ID, a name, and what is the matter."""
    noted = zip(results.students, notes_of(results, text), strict=True)
    known = [[each.student.id, each.student.name, notes] for each, notes in noted if notes]
    return known + [["", "", rejected(each, text)] for each in results.strays]


def commonest_slips(results: Results, text: Catalogue) -> list[list[str]]:
    """How many students made it, in how many steps, where, and what it is."""
    students, steps = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for made in (each.counted.slips for each in results.students if each.counted):
        students.update(dict.fromkeys(made).keys())
        steps.update(made)
    ranked = sorted(students, key=lambda key: (-students[key], -steps[key]))[:MOST_SLIPS]
    return [
        [
            str(students[rule, why]),
            str(steps[rule, why]),
            name_of(rule, text),
            slip_name(why, text),
        ]
        for rule, why in ranked
    ]


def headline(results: Results, text: Catalogue) -> str:
    totals = [each.total for each in results.students if each.total is not None]
    counts = {"count": len(totals), "students": len(results.students)}
    if not totals:
        return text("marks.none", **counts)
    mean = f"{sum(totals) / len(totals):.1f}"
    return text("marks.headline", **counts, mean=mean, out_of=results.out_of)


def file_of(result: Result) -> str:
    return result.counted.files[0] if result.counted else ""


def gradebook(results: Results, text: Catalogue) -> list[list[object]]:
    """A student who has no mark gets an empty cell, never a 0."""
    own = own_columns([each.student for each in results.students])
    first = ["id", "name", "status", "total", "out_of", *results.rules]
    rows: list[list[object]] = [[*first, "notes", "file", "remark", *own]]
    for k, (each, notes) in enumerate(zip(results.students, notes_of(results, text), strict=True)):
        row = [each.student.id, each.student.name, each.status, each.total, results.out_of]
        points = [each.counted and each.counted.points[rule] for rule in results.rules]
        listed_as = [column[k] for column in own.values()]
        rows.append([*row, *points, notes, file_of(each), each.decision.remark, *listed_as])
    return rows


def feedback_html(results: Results, result: Result) -> str:
    text, counted = catalogue(results.language), result.counted
    # Anyone can hand in a damaged file under a classmate's name, so the student is told no more.
    status = "missing" if result.status == "unusable" else result.status
    said = [text(f"handing_back.{status}", total=result.total, out_of=results.out_of)]
    if counted and result.status == "overridden":
        said.append(text("handing_back.steps_earn", total=counted.total))
    if result.decision.remark:
        said.append(text("handing_back.remark", remark=result.decision.remark))
    if counted:
        name = file_of(result).rpartition("/")[2]
        said.append(f"{text('handing_back.file', file=name)} {how_marked(text)}")
    return rendered(
        "grading/feedback.html", title=results.title, result=result, said=said, text=text
    )


def summary_html(results: Results, text: Catalogue) -> str:
    def mark_of(result: Result) -> str:
        if result.status == "overridden":
            return text("marks.overridden", total=result.total)
        return "–" if result.total is None else str(result.total)

    marks = [
        [each.student.id, each.student.name, mark_of(each), file_of(each), each.decision.remark]
        for each in results.students
    ]
    tables = {
        "look": (("id", "name", "matter"), to_look_at(results, text)),
        "slips": (("students", "steps", "problem", "slip"), commonest_slips(results, text)),
        "title": (("id", "name", "total", "file", "remark"), marks),
    }
    return rendered(
        "grading/summary.html",
        title=results.title,
        headline=headline(results, text),
        tables=[
            (key, [text(f"marks.column.{name}") for name in columns], rows)
            for key, (columns, rows) in tables.items()
        ],
        text=text,
    )


def handed_back(results: Results) -> Files:
    text, students = catalogue(results.language), results.students
    rows = gradebook(results, text)
    widths = [14, 24, *[11] * (3 + len(results.rules)), 60, 40, 30]
    graded = [(r.student, r.total, r.decision.remark) for r in students if r.total is not None]
    files = {
        "gradebook.csv": csv_file(rows),
        "gradebook.xlsx": workbook(rows, widths + [18] * (len(rows[0]) - len(widths))),
        **import_files(results.title, results.out_of, graded),
        "summary.html": html_page(text("marks.title"), summary_html(results, text), text.language),
    }
    for each in students:
        name = re.sub(r"[\W_]+", "_", each.student.id)[:40]
        page = html_page(results.title, feedback_html(results, each), text.language)
        files[f"feedback/{name}-{each.sheet}.html"] = page
    return files
