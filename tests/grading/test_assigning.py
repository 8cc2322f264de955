import base64
import csv
import io
import json
import re
from functools import cache

import numpy as np
import pytest

from marginlab import DataError
from marginlab.grading.assignment import assigned, assignment_in, assignment_json
from marginlab.grading.decisions import decisions_in
from marginlab.grading.handing_back import handed_back
from marginlab.grading.handing_out import handed_out
from marginlab.grading.layout import givens_of, key_of
from marginlab.grading.results import results_of
from marginlab.grading.roster import Student
from marginlab.grading.tasks import PLANS
from marginlab.homework.courses import COURSES
from marginlab.homework.problems import REACH
from marginlab.text import catalogue
from tests.samples import ROOT
from tests.students import answer_file, class_of

FIXTURES = ROOT / "tests" / "fixtures"


@cache
def assignment_for(course="plain", count=6):
    return assigned(class_of(count), "fixture", list(PLANS), COURSES[course], "Week 5")


def stored(*names):
    return [(name, FIXTURES / name) for name in names]


def test_problems_differ_are_equally_hard_and_are_not_in_practice():
    sheets = assignment_for(count=20).sheets
    for tasks in zip(*(sheet.tasks for sheet in sheets), strict=True):
        assert len({(task.X.tobytes(), task.start.tobytes()) for task in tasks}) == 20
        kinds = {(t.trace.steps, t.trace.updated.sum(), t.trace.mistakes.sum()) for t in tasks}
        assert len(kinds) == 1
        assert all(abs(task.X).max() > REACH for task in tasks)
    other = assigned(class_of(1), "another secret").sheets[0]
    assert not np.array_equal(other.tasks[0].X, sheets[0].tasks[0].X)


def test_the_same_list_and_secret_give_the_problems_and_codes_of_each_release():
    first, second = (json.loads((FIXTURES / f"assignment-v{k}.json").read_bytes()) for k in (1, 2))
    made = json.loads(assignment_json(assignment_for("mitchell", 3)))
    assert made == second
    assert [(s["code"], s["problems"]) for s in first["sheets"]] == [
        (s["sheet"], s["problems"]) for s in made["sheets"]
    ]
    students = [Student("9", "Late"), *class_of(3)[::-1]]
    later = assigned(students, "fixture", list(PLANS), COURSES["mitchell"])
    assert {sheet.code for sheet in later.sheets} > {sheet["code"] for sheet in made["sheets"]}


@pytest.mark.parametrize("version", [1, 2])
def test_the_files_of_each_release_still_mark(version):
    assignment = assignment_in((FIXTURES / f"assignment-v{version}.json").read_bytes())
    results = results_of(assignment, stored(f"answers-v{version}.json", f"paper-v{version}.csv"))
    assert [each.total for each in results.students] == [26, 25, None]


def test_the_decisions_of_each_release_still_count():
    assignment = assignment_for("mitchell", 3)
    results = results_of(assignment, stored("answers-v2.json", "paper-v2.csv"))
    decisions = decisions_in((FIXTURES / "decisions-v1.json").read_bytes(), results.seal, 26)
    students = results.decided(decisions).students
    assert [each.total for each in students] == [26, 25, 12.5]
    assert not students[0].unseen and students[2].decision.remark == "Oral exam"


def test_files_of_version_1_are_no_way_round_the_code():
    results = results_of(assignment_for("mitchell", 3), stored("answers-v1.json", "paper-v1.csv"))
    assert [each.status for each in results.students] == ["missing"] * 3
    rejects = [*results.students[0].rejects, *results.strays]
    assert [each.why for each in rejects] == ["unproven", "unsealed"]


@pytest.mark.parametrize(
    "content", [b"", b"[]", b'{"format": "marginlab-assignment", "version": 1}', b"\xff"]
)
def test_what_is_no_assignment_is_refused(content):
    whole = assignment_json(assignment_for())
    edited = whole.replace(b'"y": [1', b'"y": [-1', 1)
    for each in (content, edited, re.sub(rb'"key": "\w+"', b'"key": ""', whole)):
        with pytest.raises(DataError, match="assignment"):
            assignment_in(each)


def test_each_file_holds_only_what_its_reader_may_know():
    assignment, text = assignment_for(), catalogue()
    files = handed_out(assignment)
    marks = handed_back(results_of(assignment, list(map(answer_file, assignment.sheets))))
    page = files["answer-page.html"].decode()
    data = json.loads(page.split('type="application/json">')[1].split("</script>")[0])
    inside = [base64.b64decode(each) for each in data["sheets"].values()]
    assert len(set(map(len, inside))) == 1
    seen = page + b"".join(inside).decode(errors="ignore")
    for sheet in assignment.sheets:
        own = sheet.student.name, sheet.student.id, sheet.number, sheet.code
        hidden = *own, givens_of(sheet.tasks[0], text)[0], assignment.seal(sheet.number)
        assert not [each for each in (*hidden, assignment.key) if each in seen]
        holders = {name for name, each in (files | marks).items() if sheet.code.encode() in each}
        assert holders == {"codes.csv", "sheets.html", "assignment.json"}
    assert b"fixture" not in b"".join(files.values())
    listed = csv.DictReader(io.StringIO(files["codes.csv"].decode("utf-8-sig")))
    codes = {sheet.student.id: sheet.code for sheet in assignment.sheets}
    assert {row["id"]: row["code"] for row in listed} == codes and len(set(codes.values())) == 6
    answer = f"<td>{key_of(assignment.tasks[2])[0]['step_size']}</td>".encode()
    assert answer in files["keys.html"] and answer not in files["sheets.html"]
