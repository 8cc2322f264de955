"""Reads a class list: bytes → `Grid` → the columns of IDs and names → `Roster`."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from marginlab.data.own import plain_name
from marginlab.data.points import DataError
from marginlab.data.reading.cells import LETTER
from marginlab.data.reading.formats import read_grid
from marginlab.data.reading.grid import Kind, NumberedRow, check_shape
from marginlab.data.reading.notes import Note, listed, refusal, skipped
from marginlab.data.reading.table import MOST_TITLE_ROWS, position

MAX_STUDENTS = 2000
MAX_LINES = 5 * MAX_STUDENTS  # a student may be listed once for each section
MOST_IDENTIFYING = 12  # columns that are kept beside the marks
LONGEST_ID, LONGEST_NAME = 100, 200
# Headings as `plain` writes them. The IDs come first, in the order that students know them.
HEADINGS = {
    "number": r"student(id)?(id|number|no|num|code)|sisuserid|sid|idnumber|orgdefinedid"
    r"|roll(no|number)|matri\w*(number|nummer|no|nr)|学[籍生]番号|学生証番号|学籍no|学生id|idナンバー|id番号|学号",
    "id": r"id",
    "login": r"sisloginid|login(id|name)?|user(name|id)|netid|ユーザー?(名|id)|ログインid",
    "email": r"(student)?e?mail(address)?|e?メール(アドレス)?",
    "name": r"(student|full)?names?|students?|(学生)?氏名(漢字)?|学生名|名前|姓名|受講者|受講生",
    "given": r"(first|given|fore)names?|first|名",
    "family": r"(last|family|sur)name|last|姓",
}
HEADING = re.compile("|".join(f"(?P<{role}>{words})" for role, words in HEADINGS.items()))
SECTION = re.compile(r"section(s|name)?|groups?|セクション|グループ")
# Where no header tells: one word with a digit or an @, but no decimal number.
ID_LIKE = re.compile(r"(?=.*[\d@])(?!-?\d*[.,]\d*[1-9]\d*$)[!-~！-～]{1,100}")
LOGIN_LIKE = re.compile(r"[a-z][a-z._-]*")
# Rows that a gradebook or a teacher adds.
TEST_STUDENT = re.compile(r"student,\stest|(受講者|受講生|学生),\sテスト|.*_previewuser", re.I)
STAFF = re.compile(r"instructor|teacher|ta|reader", re.I)  # under the heading Role
SUMMARY = re.compile(
    r"(points(\spossible)?|date|(class\s)?average|total|count|合?計|平均|配点|以上)"
    r"([\s:：]+\d.*|[:：]|\d+名)?",
    re.I,
)
REMARK = re.compile(r"[:：※]|^# |\s\S+\s")
NO_ID = re.compile(r"|-+|#?n/a|null|#(ref|value|name)[!?]", re.I)
ROUNDED = re.compile(r"\d([.,]\d+)?e\+\d+", re.I)
WRAPPED = re.compile(r'="(.*)"|(\d+)\.0')  # to keep zeros from Excel; as pandas writes integers


@dataclass(frozen=True)
class Student:
    id: str
    name: str  # may be empty
    # The headings and cells by which the list's own system knows them.
    cells: tuple[tuple[str, str], ...] = field(default=(), compare=False, repr=False)


@dataclass(frozen=True)
class Roster:
    students: tuple[Student, ...]  # in the file's order
    notes: tuple[Note, ...]  # which columns were used, rows skipped
    columns: tuple[str, ...] = ()  # that could be chosen


@dataclass(frozen=True)
class Columns:
    labels: tuple[str, ...]  # each one's heading, or its position if that would not single it out
    ids: list[int]  # the best first
    names: list[int]  # to be joined in this order


def id_key(typed: str) -> str:
    """Two IDs with the same key are the same student. JavaScript mirrors this, so no `casefold`."""
    return "".join(unicodedata.normalize("NFKC", typed).split()).lower()


def read_roster(
    content: bytes,
    *,
    id: str | None = None,
    name: str | None = None,
    sheet: str | None = None,
    encoding: str = "utf-8-sig",
) -> Roster:
    r"""Read a class list from delimited text or a workbook, or raise `DataError`.

    `id` and `name` choose a column by its header or its 0-based position.

    >>> read_roster(b"Name,Email,Student ID\nStudent A,a@example.edu,007").students
    (Student(id='007', name='Student A'),)
    """
    grid = read_grid(content, Kind("entries", promise), sheet, encoding)
    check_shape(1, max(map(len, grid.rows)))
    if not (lines := list(islice(grid.lines(), MAX_LINES + 1))):
        raise refusal("empty")
    if len(lines) > MAX_LINES:
        raise refusal("roster_many", limit=MAX_STUDENTS)
    header, lines, notes = table_of(lines, [c for c in (id, name) if c])
    columns = headed_columns(header) if header else guessed_columns([r for _, r in lines])
    labels = columns.labels
    names, ids = columns.names, [[k] for k in columns.ids]
    if name is not None:
        names = [position(labels, name, about="name", choices=labels)]
    if id is not None:
        ids = [[position(labels, id, about="id", choices=labels)]]
    filled = [k for k in range(len(labels)) if any(row[k] for _, row in lines)]
    if id is None and (len(filled) == 1 or set(filled) <= set(names)):
        ids = [filled if len(filled) == 1 else names]  # there is nothing else to go by
    personal = sorted({*columns.ids, *columns.names, *names, *(k for parts in ids for k in parts)})
    others = {n for n, row in lines if ids and is_no_student(row, header, personal, columns.ids)}
    others |= staff_and_test_students(header, lines)
    lines = [line for line in lines if line[0] not in others]
    if not lines:
        raise refusal("no_rows")
    notes = [*grid.notes, *notes, *skipped("roster_no_student", sorted(others))]

    # Without known headings, any cell may be what tells two students apart.
    telling = personal if header and columns.names else filled
    known = [k for k, h in enumerate(header) if role_of(h) or SECTION.fullmatch(plain(h))]
    identifying = known[:MOST_IDENTIFYING]
    faults: list[DataError] = []
    for parts in ids:
        if id is None and not any(cell_id(row, parts, labels) for _, row in lines):
            continue
        try:
            named = [] if parts == names else names
            roster = roster_by(parts, named, telling, identifying, lines, labels)
        except DataError as fault:
            if fault.code not in ("roster_missing_id", "roster_same_id"):
                raise
            faults.append(fault)
        else:
            for passed in faults:
                where = {key: passed.details[key] for key in ("column", "rows")}
                notes.append(Note("roster_passed_over", where))
            return Roster(roster.students, (*notes, *roster.notes), tuple(labels))
    shown = listed(map(plain_name, labels))
    none = refusal("roster_no_id", names=shown, row=str(lines[0][0]), about="id", choices=labels)
    raise faults[0] if faults else none


def promise(rows: Sequence[list[str]]) -> int:
    """A sheet with a known header is taken at once. Failing that, one with something like IDs."""
    has_ids = any(ID_LIKE.fullmatch(cell) for row in rows for cell in row)
    return int(has_ids) if known_header(rows, []) is None else 2


def table_of(
    lines: list[NumberedRow], asked: list[str]
) -> tuple[list[str], list[NumberedRow], list[Note]]:
    """The header, if any, and the rows below it, all of one width."""
    start, has_header = start_of([row for _, row in lines], asked)
    notes = skipped("title", [number for number, _ in lines[:start]])
    notes.append(Note("header", {"row": str(lines[start][0])}) if has_header else Note("no_header"))
    header, lines = lines[start][1] if has_header else [], lines[start + has_header :]
    width = len(header) or max(len(row) for _, row in lines)
    for number, row in lines:
        if any(row[width:]):  # its cells may have slid into other columns
            raise refusal("ragged", row=str(number), count=len(row), usual=width)
    return header, [(number, (row + [""] * width)[:width]) for number, row in lines], notes


def plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", heading[:200]).casefold())


def role_of(heading: str) -> str | None:
    found = HEADING.fullmatch(plain(heading))
    return found.lastgroup if found else None


def known_header(rows: Sequence[list[str]], asked: list[str]) -> int | None:
    """The row with most known headings, as a title may hold one too."""
    top = rows[: MOST_TITLE_ROWS + 1]
    wanted = {plain(heading) for heading in asked if not heading.isdecimal()} - {""}
    # "Student" in row after row is someone's role.
    seen = Counter(cell for row in set(map(tuple, top)) for cell in enumerate(row))
    scores = [
        sum(seen[k, c] == 1 and bool(role_of(c) or plain(c) in wanted) for k, c in enumerate(row))
        for row in top
    ]
    best = max(range(len(top)), key=lambda k: (scores[k], sum(map(bool, top[k]))), default=None)
    return best if any(scores) else None


def start_of(rows: list[list[str]], asked: list[str]) -> tuple[int, bool]:
    """Where the table starts, and whether with a header."""
    if (header := known_header(rows, asked)) is not None:
        return header, True
    marked = [any(map(ID_LIKE.fullmatch, row)) for row in rows]
    if True not in marked[: MOST_TITLE_ROWS + 1]:
        return 0, False
    first = marked.index(True)
    if not first or sum(marked) < 0.8 * len(marked[first:]):
        return 0, False
    above = rows[first - 1]
    if rows[first][0] and NO_ID.fullmatch(above[0]) and sum(map(bool, above[1:])) == 1:
        return first - 1, False  # a student with no ID
    return (first - 1, True) if sum(map(bool, above)) > 1 else (first, False)


def headed_columns(header: list[str]) -> Columns:
    words, roles = list(map(plain, header)), list(map(role_of, header))
    order = ["number", "id", "login", "email"]
    if "sisloginid" in words or "sisuserid" in words:  # Canvas's own ID, which no student sees
        order.append(order.pop(1))
    ids = [k for role in order for k in range(len(header)) if roles[k] == role]
    parts = ("family", "given") if "姓" in words else ("given", "family")
    names = [roles.index(role) for role in parts if role in roles]
    if "name" in roles:
        whole = roles.index("name")
        is_given = words[whole] == "name" and "family" in roles and "given" not in roles
        names = [whole, *names] if is_given else [whole]
    counts = Counter(cell.casefold() for cell in header)
    labels = (c if c and counts[c.casefold()] == 1 else str(k) for k, c in enumerate(header))
    return Columns(tuple(labels), ids, names)


def guessed_columns(rows: list[list[str]]) -> Columns:
    """With no header, the cells have to tell."""
    columns = [list(filter(None, column)) for column in zip(*rows, strict=True)]

    def mostly(pattern: re.Pattern[str]) -> list[int]:
        return [
            k
            for k, cells in enumerate(columns)
            if 2 * sum(bool(pattern.fullmatch(cell)) for cell in cells) > len(cells)
        ]

    def rank(k: int) -> tuple[bool, bool]:
        return columns[k] == [str(n + 1) for n in range(len(rows))], "@" in columns[k][0]

    ids = sorted(mostly(ID_LIKE), key=rank) or mostly(LOGIN_LIKE)[:1]
    names = [k for k, cells in enumerate(columns) if k not in ids and LETTER.search("".join(cells))]
    # Only the best will do: the next could be a column of marks.
    return Columns(tuple(map(str, range(len(columns)))), ids[:1], names[:1])


def is_no_student(row: list[str], header: list[str], personal: list[int], ids: list[int]) -> bool:
    cells = [row[k] for k in personal if row[k]]
    if not cells or row == header or any(map(TEST_STUDENT.fullmatch, cells)):
        return True
    if row[0] and 0 in ids and row[1:] and not any(row[1:]) and REMARK.search(row[0]):
        return True
    words = [cell for cell in cells if not re.fullmatch(r"\d{1,3}名?", cell)]
    # Beside a name, a small number is an ID. After "Total", it is a count.
    return words == cells[:1] and bool(SUMMARY.fullmatch(cells[0]))


def staff_and_test_students(header: list[str], lines: list[NumberedRow]) -> set[int]:
    """Gradescope lists the staff with their roles, and Canvas may split its test student's name."""
    words = list(map(plain, header))

    def column(word: str) -> list[str]:
        k = words.index(word) if word in words else None
        return ["" if k is None else row[k] for _, row in lines]

    people = zip(lines, *map(column, ("role", "lastname", "firstname")), strict=True)
    return {
        number
        for (number, _), role, last, first in people
        if STAFF.fullmatch(role) or TEST_STUDENT.fullmatch(f"{last}, {first}")
    }


def joined(row: list[str], parts: list[int]) -> str:
    return " ".join(" ".join(row[k] for k in parts if row[k]).splitlines())


def cell_id(row: list[str], parts: list[int], labels: tuple[str, ...]) -> str:
    cell = joined(row, parts)
    if cell.startswith("#") and {"orgdefinedid", "endoflineindicator"} & {*map(plain, labels)}:
        cell = cell[1:]  # Brightspace's guard against Excel
    if wrapped := WRAPPED.fullmatch(cell):
        cell = wrapped[1] or wrapped[2] or ""
    return "" if NO_ID.fullmatch(cell) else cell


def roster_by(
    ids: list[int],
    names: list[int],
    telling: list[int],
    identifying: list[int],
    lines: list[NumberedRow],
    labels: tuple[str, ...],
) -> Roster:
    """With the IDs in these columns, which must be filled and distinct."""
    column, named = (" + ".join(plain_name(labels[k]) for k in parts) for parts in (ids, names))

    def fault(code: str, **details: object) -> DataError:
        return refusal(code, column=column, about="id", choices=labels, **details)

    students = {n: Student(cell_id(row, ids, labels), joined(row, names)) for n, row in lines}
    for number, student in students.items():
        if ROUNDED.fullmatch(student.id):
            raise fault("roster_rounded", row=str(number), value=plain_name(student.id))
        if len(student.id) > LONGEST_ID:
            raise fault("roster_long_id", row=str(number), limit=LONGEST_ID)
        if len(student.name) > LONGEST_NAME:
            raise refusal("roster_long_name", row=str(number), limit=LONGEST_NAME)
    if missing := [number for number, student in students.items() if not student.id]:
        raise fault("roster_missing_id", rows=listed(missing), count=len(missing))
    first: dict[str, tuple[int, list[str]]] = {}
    repeats = []
    for number, row in lines:
        person = [id_key(row[k]) for k in telling]
        earlier, same = first.setdefault(id_key(students[number].id), (number, person))
        if same != person:
            value = plain_name(students[number].id)
            raise fault("roster_same_id", rows=listed([earlier, number]), value=value)
        if earlier != number:
            repeats.append(number)
    if len(first) > MAX_STUDENTS:
        raise refusal("roster_many", limit=MAX_STUDENTS)
    used = Note("roster_columns", {"id": column, "name": named})
    notes = [used if names else Note("roster_id_alone", {"id": column})]

    def with_cells(number: int, row: list[str]) -> Student:
        cells = ((labels[k], cell_id(row, [k], labels)[:LONGEST_NAME]) for k in identifying)
        return replace(students[number], cells=tuple(cells))

    rows = dict(lines)
    kept = tuple(with_cells(number, rows[number]) for number, _ in first.values())
    return Roster(kept, (*notes, *skipped("roster_repeated", repeats)))
