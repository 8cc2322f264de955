import csv
import io
import json
import re
from functools import cache

import numpy as np
import openpyxl
import pytest

from marginlab import DataError
from marginlab.cli import main
from marginlab.data.reading.roster import Student
from marginlab.grading.assignment import assigned, assignment_in, assignment_json
from marginlab.grading.documents import zipped
from marginlab.grading.handing_out import handed_out
from marginlab.grading.layout import key_of
from marginlab.grading.results import commonest_slips, handed_back, results_of, to_look_at
from marginlab.grading.tasks import PLANS
from marginlab.homework.courses import COURSES
from marginlab.homework.problems import REACH
from marginlab.text import catalogue
from tests.samples import ROOT
from tests.students import answer_file, class_of, worked

FIXTURES = ROOT / "tests" / "fixtures"
TEXT = catalogue()


@cache
def assignment_for(course="plain", count=6):
    return assigned(class_of(count), "fixture", list(PLANS), COURSES[course], "Week 5")


def test_problems_differ_are_equally_hard_and_are_not_in_practice():
    sheets = assignment_for(count=20).sheets
    for tasks in zip(*(sheet.tasks for sheet in sheets), strict=True):
        assert len({(task.X.tobytes(), task.start.tobytes()) for task in tasks}) == 20
        assert (
            len({(t.trace.steps, t.trace.updated.sum(), t.trace.mistakes.sum()) for t in tasks})
            == 1
        )
        assert all(abs(task.X).max() > REACH for task in tasks)
    other = assigned(class_of(1), "another secret").sheets[0]
    assert not np.array_equal(other.tasks[0].X, sheets[0].tasks[0].X)


def test_the_same_list_and_secret_give_the_problems_of_the_first_release():
    stored = (FIXTURES / "assignment-v1.json").read_bytes()
    assert json.loads(assignment_json(assignment_for("mitchell", 3))) == json.loads(stored)
    later = assigned(
        [Student("9", "Late"), *class_of(3)[::-1]], "fixture", list(PLANS), COURSES["mitchell"]
    )
    assert later.by_code.keys() > assignment_in(stored).by_code.keys()
    files = [(name, (FIXTURES / name).read_bytes()) for name in ("answers-v1.json", "paper-v1.csv")]
    results = results_of(assignment_in(stored), files)
    assert [each.marked and each.marked.total for each in results.students] == [26, 25, None]


def test_the_summary_names_the_slip_that_the_class_made_most():
    assignment = assigned(class_of(4), "fixture", ["perceptron"])

    def forgets_bias(sheet):
        b = sheet.tasks[0].start[2]
        return answer_file(sheet, slip=lambda t, name, value: int(b) if name == "b" else value)

    results = results_of(assignment, map(forgets_bias, assignment.sheets))
    students, _, problem, slip = commonest_slips(results, TEXT)[0]
    assert (students, problem) == ("4", "Perceptron") and "bias is forgotten" in slip
    feedback = handed_back(results)[f"feedback/00001-{assignment.sheets[0].code}.html"].decode()
    assert "bias is forgotten" in feedback and "given your own earlier weights" in feedback


def test_no_missing_repeated_damaged_or_foreign_file_is_scored_0():
    assignment = assignment_for(count=8)
    good = [answer_file(sheet) for sheet in assignment.sheets]
    second = answer_file(
        assignment.sheets[2], slip=lambda t, name, v: v + 9 if (t, name) == (0, "score") else v
    )
    blank = json.loads(good[6][1]) | {"answers": {}}
    inside = {
        **dict(good[:3]),
        "copy.json": b"\xef\xbb\xbf" + good[1][1],
        "second try.json": second[1],
        good[3][0]: good[3][1][:90],
        "last week.json": answer_file(assigned(class_of(5), "other").sheets[4])[1],
        "blank.json": json.dumps(blank).encode(),
        "odd.json": json.dumps(
            json.loads(good[7][1]) | {"answers": {"pa": [{"score": 1}]}}
        ).encode(),
        "swapped.json": json.dumps(json.loads(good[7][1]) | {"id": "00001"}).encode(),
        "essay.pdf": b"%PDF-1.4\x00",
        "__MACOSX/._copy.json": b"\x00",
    }
    results = results_of(assignment, [("all.zip", zipped(inside))])
    statuses = ["marked"] * 2 + ["repeated", "unusable", "unusable", "missing"] + ["unusable"] * 2
    assert [each.status for each in results.students] == statuses
    listed = str(to_look_at(results, TEXT))
    assert all(name in listed for name in inside if name != good[0][0] and "MACOSX" not in name)
    book = list(
        csv.DictReader(io.StringIO(handed_back(results)["gradebook.csv"].decode("utf-8-sig")))
    )
    assert [row["total"] for row in book] == ["26", "26", *[""] * 6]


@pytest.mark.parametrize(
    "content", [b"", b"[]", b'{"format": "marginlab-assignment", "version": 1}', b"\xff"]
)
def test_what_is_no_assignment_is_refused(content):
    edited = assignment_json(assignment_for()).replace(b'"y": [1', b'"y": [-1', 1)
    for each in (content, edited):
        with pytest.raises(DataError, match="assignment"):
            assignment_in(each)


def test_the_students_page_holds_no_name_id_or_answer():
    assignment = assignment_for()
    files = {
        name: content.decode(errors="ignore") for name, content in handed_out(assignment).items()
    }
    page, fraction = files["answer-page.html"], key_of(assignment.tasks[2])[0]["step_size"]
    assert (
        "Student 1" not in page
        and not re.search(r"\b00001\b", page)
        and "fixture" not in str(files)
    )
    data = json.loads(page.split('type="application/json">')[1].split("</script>")[0])
    assert "/" not in str(data["sheets"])
    assert (
        f"<td>{fraction}</td>" in files["keys.html"]
        and f"<td>{fraction}</td>" not in files["sheets.html"]
    )


def test_the_commands_carry_names_ids_and_paper_answers_through(tmp_path, capsys):
    names = {"007": "山田 花子", "0042": "=HYPERLINK(1)", "1e5": "<b>طالب</b>"}
    (roster := tmp_path / "class.csv").write_text(
        "Student ID;Name\n" + "\n".join(map(";".join, names.items())), "utf-8"
    )
    command = [
        "assign",
        str(roster),
        str(folder := tmp_path / "week5"),
        "--secret",
        "s",
        "--course",
        "ntu",
    ]
    assert main(command) == 0 and main(command) == 1
    assert "<b>طالب" not in (folder / "sheets.html").read_text("utf-8")
    first, second, _ = assignment_in((folder / "assignment.json").read_bytes()).sheets

    book = openpyxl.load_workbook(folder / "paper.xlsx")
    header = [cell.value for cell in book.active[2]]
    rows = (row for task in second.tasks for row in worked(task, digits=2))
    for cells in (
        each for each in book.active.iter_rows(min_row=3) if each[0].value == second.code
    ):
        for name, entry in next(rows).items():
            cells[header.index("w0" if name == "b" else name)].value = entry.replace(
                ".", ","
            ).upper()
    book.save(folder / "paper.xlsx")
    name, content = answer_file(first)
    (folder / name).write_bytes(content)
    for _ in range(2):  # its own results are not taken for answers
        assert main(["mark", str(folder), str(folder)]) == 0
    said = capsys.readouterr().out
    assert (
        "Marked 2 of 3" in said
        and "1e5 <b>طالب</b>: No answers" in said
        and "not an answer" not in said
    )

    lines = (folder / "marks" / "gradebook.csv").read_text("utf-8-sig").splitlines()
    assert (
        lines[1].startswith('"007","山田 花子","marked",13,13')
        and '"\'=HYPERLINK(1)","marked",13' in lines[2]
    )
    sheet = openpyxl.load_workbook(folder / "marks" / "gradebook.xlsx").active
    assert {row[0].value: row[1].value for row in sheet.iter_rows(min_row=2)} == names
    assert sheet["B3"].data_type == "s"
