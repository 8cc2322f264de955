"""The files that go back into a course system, which finds students by the class list's columns.

`docs/programmer/formats.md` says what each system's importer requires.
"""

import re
from collections.abc import Sequence

from marginlab.grading.assignment import Sheet
from marginlab.grading.documents import Files, csv_file
from marginlab.grading.roster import Student, plain, role_of

CANVAS_COLUMNS = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")
# Canvas passes over a column whose heading holds one of these.
CANVAS_TOTALS = re.compile(r"(Current|Final|Override) (Score|Points|Grade)")

Graded = tuple[Student, float, str]  # with their mark, and the teacher's remark


def system_of(student: Student) -> str:
    """The course system whose columns the class list has, if any."""
    words = [plain(heading) for heading, _ in student.cells]
    roles = [role_of(heading) for heading, _ in student.cells]
    named_as_canvas = words[:2] == ["student", "id"] or words[:3] == ["lastname", "firstname", "id"]
    if "id" in words and ((named_as_canvas and "section" in words) or "sisloginid" in words):
        return "canvas"
    if {"idnumber", "idナンバー"} & set(words) and "given" in roles:
        return "moodle"
    # Its list of participants. Google Classroom has the same headings, with the last name first.
    return "moodle" if words[:3:2] == ["firstname", "emailaddress"] else ""


def own_columns(students: Sequence[Student]) -> dict[str, list[str]]:
    """The class list's identifying columns, but for plain copies of our own `id` and `name`."""
    ours = {"id": [each.id for each in students], "name": [each.name for each in students]}
    cells = [dict(each.cells) for each in students]
    columns = {heading: [row.get(heading, "") for row in cells] for heading in cells[0]}
    return {
        f"{heading} (list)" if heading in ours else heading: column
        for heading, column in columns.items()
        if column != ours.get(heading.lower())
    }


def whole_columns(students: Sequence[Student]) -> dict[str, list[str]]:
    """Where a row's identifying cell is empty, Moodle gives that row to the student above it."""
    return {heading: cells for heading, cells in own_columns(students).items() if all(cells)}


def code_list(sheets: Sequence[Sheet]) -> bytes:
    """For a mail merge, or for Moodle to import as feedback."""
    students = [sheet.student for sheet in sheets]
    columns = {"id": [each.id for each in students], "name": [each.name for each in students]}
    columns |= (whole_columns if system_of(students[0]) == "moodle" else own_columns)(students)
    columns["code"] = [sheet.code for sheet in sheets]
    return csv_file([list(columns), *zip(*columns.values(), strict=True)])


def import_files(title: str, out_of: int, graded: Sequence[Graded]) -> Files:
    """Students who have no mark are left out, since an empty cell would erase one given there."""
    system = system_of(graded[0][0]) if graded else ""
    if system == "canvas":
        return {"import-canvas.csv": canvas_file(title, out_of, graded)}
    return {"import-moodle.csv": moodle_file(title, graded)} if system else {}


def canvas_file(title: str, out_of: int, graded: Sequence[Graded]) -> bytes:
    title = CANVAS_TOTALS.sub(r"\1-\2", title) + " marks" * (title in CANVAS_COLUMNS)
    rows: list[list[object]] = [[*CANVAS_COLUMNS, title], ["Points Possible", *[""] * 4, out_of]]
    for student, mark, _ in graded:
        cells = {plain(heading): cell for heading, cell in student.cells}
        # Canvas takes split names only where an administrator has allowed them.
        parts = filter(None, map(cells.get, ("lastname", "firstname")))
        cells.setdefault("student", ", ".join(parts) or student.name)
        rows.append([*(cells.get(plain(heading), "") for heading in CANVAS_COLUMNS), mark])
    return csv_file(rows, encoding="utf-8")  # its importer does not expect a byte-order mark


def moodle_file(title: str, graded: Sequence[Graded]) -> bytes:
    students, marks, remarks = zip(*graded, strict=True)
    columns = whole_columns(students)
    # Its form offers the first column as the one to find students by.
    headings = sorted(columns, key=lambda each: role_of(each) not in ("number", "login", "email"))
    rows = zip(*(columns[heading] for heading in headings), marks, remarks, strict=True)
    return csv_file([[*headings, title, "Feedback"], *rows])
