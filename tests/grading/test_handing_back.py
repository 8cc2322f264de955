import csv
import io
import shutil
from zipfile import ZipFile

import openpyxl
import pytest

from marginlab import DataError
from marginlab.cli import main
from marginlab.cli.folders import RECORD, update
from marginlab.grading import jobs
from marginlab.grading.assignment import assigned, assignment_in, assignment_json
from marginlab.grading.decisions import Decision, decisions_json
from marginlab.grading.handing_back import handed_back, to_look_at
from marginlab.grading.handing_out import handed_out
from marginlab.grading.results import results_of
from marginlab.grading.roster import read_roster
from marginlab.text import catalogue
from tests.grading.solver import Style, worked
from tests.samples import ROOT
from tests.students import answer_file, class_of, one_slip

ASSIGNMENT = assigned(class_of(3), "fixture", ["perceptron"])
FIRST, SECOND, THIRD = ASSIGNMENT.sheets
KEPT = (("assignment.json", assignment_json(ASSIGNMENT)),)
TWICE = (
    answer_file(FIRST),
    ("again.json", answer_file(FIRST, "2027-02-01T00:00:00Z", spoil=one_slip)[1]),
)


def rows_in(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def decided_archive():
    results, assignment = jobs.mark(KEPT, TWICE)
    digests = tuple(each.digest for each in results.students[0].attempts)
    decisions = [
        Decision(FIRST.number, "2027-03-01", chosen=digests[1], seen=digests),
        Decision(SECOND.number, "2027-03-02", mark=2.5, remark="<b>Oral</b>"),
        Decision(SECOND.number, "2027-03-01", mark=1),
        Decision(THIRD.number, "2027-03-01", mark=1),
        Decision(THIRD.number, "2027-03-02"),
    ]
    return jobs.marks_archive(results.decided(decisions), assignment)


def test_decisions_are_saved_with_the_assignment_and_outlast_late_work():
    kept = (("marks.zip", decided_archive()),)
    results, _ = jobs.mark(kept, (*TWICE, answer_file(SECOND), answer_file(THIRD)))
    files = handed_back(results)
    assert [(row[2], row[3], row[7], row[8]) for row in rows_in(files["gradebook.csv"])[1:]] == [
        ("marked", "4", "again.json", ""),
        ("overridden", "2.5", answer_file(SECOND)[0], "<b>Oral</b>"),
        ("marked", "5", answer_file(THIRD)[0], ""),
    ]
    assert "came after your decision" in to_look_at(results, catalogue())[1][2]
    page = files[f"feedback/00002-{SECOND.number}.html"].decode()
    assert "2.5 of 5" in page and "&lt;b&gt;Oral" in page and "steps below earn 5" in page
    # The answers that were passed over do not count just because the chosen ones are left out.
    assert jobs.mark(kept, TWICE[:1])[0].students[0].total is None


def test_nobody_but_the_teacher_can_give_decisions():
    generous = [Decision(THIRD.number, "2099", mark=5)]
    own = (("decisions.json", decisions_json(generous, ASSIGNMENT.decisions_seal)),)
    assert jobs.mark(KEPT, own)[0].students[2].total is None
    with pytest.raises(DataError, match="another assignment"):
        jobs.mark((*KEPT, ("decisions.json", decisions_json(generous, "T0000"))), TWICE)


def test_the_command_follows_decisions_and_replaces_nothing_that_was_edited(tmp_path, capsys):
    ZipFile(io.BytesIO(decided_archive())).extractall(
        tmp_path, ["assignment.json", "decisions.json"]
    )
    for name, content in TWICE:
        (tmp_path / name).write_bytes(content)
    marks, command = tmp_path / "marks", ["mark", str(tmp_path), str(tmp_path)]
    marks.mkdir()
    (marks / "summary.html").write_text("from somewhere else")
    assert main(command) == 0
    book = openpyxl.load_workbook(marks / "gradebook.xlsx")
    book.active["D2"] = 1
    book.save(marks / "gradebook.xlsx")
    (tmp_path / "late.json").write_bytes(answer_file(THIRD)[1])
    assert main(command) == 0 and main(command) == 0

    def totals(name):
        return [cell.value for cell in openpyxl.load_workbook(marks / name).active["D"][1:]]

    assert totals("gradebook.xlsx") == [1, 2.5, None] and totals("gradebook.new.xlsx") == [
        4,
        2.5,
        5,
    ]
    assert [row[3] for row in rows_in((marks / "gradebook.csv").read_bytes())[1:]] == [
        "4",
        "2.5",
        "5",
    ]
    assert (marks / "summary.html").read_text() == "from somewhere else"
    assert len(list(marks.glob("*.new*"))) == 2
    said = capsys.readouterr().out
    assert (
        "gradebook.xlsx; the new one is gradebook.new.xlsx" in said and "not an answer" not in said
    )


def test_the_record_of_each_release_tells_which_files_are_the_commands(tmp_path):
    shutil.copy(ROOT / "tests" / "fixtures" / "written-v1.json", tmp_path / RECORD)
    (tmp_path / "gradebook.csv").write_bytes(b"as written")
    (tmp_path / "summary.html").write_bytes(b"edited")
    files = dict.fromkeys(["gradebook.csv", "summary.html"], b"new")
    assert update(files, tmp_path) == {"summary.html": "summary.new.html"}
    (tmp_path / "summary.html").unlink()
    assert update(files, tmp_path) == {} and not (tmp_path / "summary.new.html").exists()


def through_a_class_list(content, title="Homework 3"):
    """The first student has full marks, the second one slip, and the third hands in nothing."""
    made = assigned(read_roster(content.encode()).students, "s", ["perceptron"], title=title)
    assignment = assignment_in(assignment_json(made))
    answers = [answer_file(assignment.sheets[0]), answer_file(assignment.sheets[1], spoil=one_slip)]
    return handed_out(assignment) | handed_back(results_of(assignment, answers))


CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (12)
    Points Possible,,,,,10.00
"A, Ann",501,007,sa,ML 1,7.5
"B, Bo",502,008,sb,ML 2,8
"C, Cy",503,009,sc,ML 1,8
"Student, Test",599,,0a1b2c3d4e5f,ML 1,"""
SPLIT = """LastName,FirstName,ID,SIS User ID,SIS Login ID,Section
A,Ann,501,007,sa,ML 1
B,Bo,502,008,sb,ML 2
C,Cy,503,009,sc,ML 1
Student,Test,599,,0a1b2c3d4e5f,A"""


@pytest.mark.parametrize("class_list", [CANVAS, SPLIT])
def test_canvas_gets_the_header_and_the_ids_that_its_importer_asks_for(class_list):
    files = through_a_class_list(class_list)
    assert files["import-canvas.csv"].startswith(b'"Student"') and "import-moodle.csv" not in files
    assert rows_in(files["import-canvas.csv"]) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Homework 3"],
        ["Points Possible", "", "", "", "", "5"],
        ["A, Ann", "501", "007", "sa", "ML 1", "5"],
        ["B, Bo", "502", "008", "sb", "ML 2", "4"],
    ]
    book = rows_in(files["gradebook.csv"])
    assert [row[0] for row in book[1:]] == ["007", "008", "009"]
    assert book[3][-4:] == ["503", "009", "sc", "ML 1"]


def test_a_title_that_canvas_would_pass_over_is_changed():
    header = rows_in(through_a_class_list(CANVAS, "Final Score")["import-canvas.csv"])[0]
    assert header[-1] == "Final-Score"


def test_moodle_gets_no_column_with_a_gap_in_it():
    files = through_a_class_list(
        "First name,Last name,ID number,Institution,Department,Email address,Course total (Real)\n"
        "Ann,A,007,,,a@x.test,-\nBo,B,,,,b@x.test,-\nCy,C,009,,,c@x.test,-"
    )
    assert rows_in(files["import-moodle.csv"]) == [
        ["Email address", "First name", "Last name", "Homework 3", "Feedback"],
        ["a@x.test", "Ann", "A", "5", ""],
        ["b@x.test", "Bo", "B", "4", ""],
    ]
    assert all(map(all, rows_in(files["codes.csv"]))) and "import-canvas.csv" not in files


@pytest.mark.parametrize(
    "class_list",
    [
        "Name,SID,Section\nAnn,007,1\nBo,008,1",
        "Name,Email,SID,Role\nAnn,a@x.test,007,Student\nBo,b@x.test,008,Student\nT,t@x.test,,TA",
        "Last Name,First Name,Email Address,Student ID\nA,Ann,a@x.test,007\nB,Bo,b@x.test,008",
    ],
)
def test_other_lists_keep_their_columns_and_get_no_file_to_import(class_list):
    files = through_a_class_list(class_list)
    assert not [name for name in files if name.startswith("import")]
    for name in ("gradebook.csv", "codes.csv"):
        _, *rows = rows_in(files[name])
        assert [row[0] for row in rows] == ["007", "008"]
        assert ("a@x.test" in rows[0]) == ("Email" in class_list)


def test_the_commands_carry_names_ids_and_paper_answers_through(tmp_path, capsys):
    names = {"007": "山田 花子", "0042": "=HYPERLINK(1)", "1e5": "<b>طالب</b>"}
    roster, folder = tmp_path / "class.csv", tmp_path / "week5"
    roster.write_text("Student ID;Name\n" + "\n".join(map(";".join, names.items())), "utf-8")
    command = ["assign", str(roster), str(folder), "--secret", "s", "--course", "ntu"]
    assert main(command) == 0 and main(command) == 1
    assert "<b>طالب" not in (folder / "sheets.html").read_text("utf-8")
    first, second, _ = assignment_in((folder / "assignment.json").read_bytes()).sheets

    book = openpyxl.load_workbook(folder / "paper.xlsx")
    header = [cell.value for cell in book.active[2]]
    rows = (row for task in second.tasks for row in worked(task, Style(2)).rows)
    for cells in (each for each in book.active.rows if each[0].value == second.number):
        for name, entry in next(rows).items():
            typed = entry.replace(".", ",").upper()
            cells[header.index("w0" if name == "b" else name)].value = typed
    book.save(folder / "paper.xlsx")
    name, content = answer_file(first)
    (folder / name).write_bytes(content)
    for _ in range(2):  # its own results are not taken for answers
        assert main(["mark", str(folder), str(folder)]) == 0
    said = capsys.readouterr().out
    assert "Marked 2 of 3" in said and "1e5 <b>طالب</b>: No answers" in said
    assert "not an answer" not in said

    lines = (folder / "marks" / "gradebook.csv").read_text("utf-8-sig").splitlines()
    assert lines[1].startswith('"007","山田 花子","marked",13,13')
    assert '"\'=HYPERLINK(1)","marked",13' in lines[2]
    sheet = openpyxl.load_workbook(folder / "marks" / "gradebook.xlsx").active
    assert {row[0].value: row[1].value for row in sheet.iter_rows(min_row=2)} == names
    assert sheet["B3"].data_type == "s"
