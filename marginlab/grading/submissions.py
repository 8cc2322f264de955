"""What was handed in: answer files, spreadsheets and archives of them, sorted by student."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, is_zipfile

from learners import InputError
from marginlab.data.reading.formats import MAX_BYTES, reading_as
from marginlab.data.reading.notes import refusal
from marginlab.data.reading.roster import MAX_STUDENTS, id_key
from marginlab.grading.assignment import Assignment, Sheet
from marginlab.grading.documents import Unreadable, document_in
from marginlab.grading.layout import Row, boxes_of
from marginlab.grading.paper import Entered, entered_in
from marginlab.text import catalogue

FORMAT = "marginlab-answers"
VERSION = 1
MOST_TYPED = 40  # characters in a box
MOST_FILES = 3 * MAX_STUDENTS
MOST_BYTES = 5 * MAX_BYTES  # of all the files together

Named = tuple[str, bytes]


@dataclass(frozen=True)
class Submission:
    file: str
    answers: dict[str, list[Row]]  # by rule, a row for each step
    saved: str = ""  # by the student's own clock


@dataclass(frozen=True)
class Reject:
    file: str
    why: str  # under `marks.reject` in the catalogue
    code: str = ""  # of the student that it seems to come from


@dataclass
class Pile:
    assignment: Assignment
    submissions: dict[str, list[Submission]] = field(default_factory=dict)  # by sheet code
    rejects: list[Reject] = field(default_factory=list)

    def add(self, name: str, content: bytes) -> None:
        is_json = content.lstrip(b"\xef\xbb\xbf \t\r\n")[:1] in (b"{", b"") or name.endswith(
            ".json"
        )
        try:
            if is_json:
                self.add_file(name, document_in(content, FORMAT, VERSION))
            else:
                for code, entered in list(entered_in(content, self.assignment, catalogue())):
                    self.add_answers(name, code, entered)
        except Unreadable as error:
            self.reject(name, error.why)
        except InputError as error:
            self.reject(name, "damaged" if error.code in ("damaged", "not_text") else "foreign")

    def add_file(self, name: str, document: dict[str, Any]) -> None:
        code, student = str(document.get("code")), id_key(str(document.get("id")))
        if code not in self.assignment.by_code:
            owners = (s.code for s in self.assignment.sheets if id_key(s.student.id) == student)
            self.rejects.append(Reject(name, "other_sheet", next(owners, "")))
            return
        if id_key(self.assignment.by_code[code].student.id) != student:
            self.rejects.append(Reject(name, "mixed", code))
            return
        try:
            entered: Any = {
                rule: dict(enumerate(rows, 1)) for rule, rows in document["answers"].items()
            }
            self.add_answers(name, code, entered, str(document.get("saved", ""))[:MOST_TYPED])
        except (AttributeError, LookupError, TypeError):
            self.rejects.append(Reject(name, "damaged", code))

    def add_answers(self, name: str, code: str, entered: Entered, saved: str = "") -> None:
        if (sheet := self.assignment.by_code.get(code)) is None:
            self.rejects.append(Reject(f"{name} ({code[:MOST_TYPED]})", "other_sheet"))
            return
        steps = {(task.rule, t + 1) for task in sheet.tasks for t in range(len(task.y))}
        answers = rows_of(sheet, entered)
        if any((rule, step) not in steps for rule, rows in entered.items() for step in rows):
            self.rejects.append(Reject(name, "rows", code))
        elif not any(any(row.values()) for rows in answers.values() for row in rows):
            self.rejects.append(Reject(name, "empty", code))
        else:
            self.submissions.setdefault(code, []).append(Submission(name, answers, saved))

    def reject(self, name: str, why: str) -> None:
        owner = next((code for code in self.assignment.by_code if code in name), "")
        self.rejects.append(Reject(name, why, owner))


def rows_of(sheet: Sheet, entered: Entered) -> dict[str, list[Row]]:
    def row(given: dict[str, str], boxes: list[str]) -> Row:
        return {name: given.get(name, "").strip()[:MOST_TYPED] for name in boxes}

    return {
        task.rule: [
            row(entered.get(task.rule, {}).get(t + 1, {}), boxes_of(task, catalogue()))
            for t in range(len(task.y))
        ]
        for task in sheet.tasks
    }


def is_hidden(name: str) -> bool:
    """What Finder, Windows and Excel leave in a folder."""
    parts = PurePosixPath(name).parts
    return any(
        p.startswith((".", "__MACOSX", "~$")) or p in ("Thumbs.db", "desktop.ini") for p in parts
    )


def unpacked(name: str, content: bytes) -> Iterator[Named]:
    """A course system hands over a ZIP archive. A workbook is one too, and stays whole."""
    if not is_zipfile(io.BytesIO(content)):
        yield name, content
        return
    with reading_as(f"ZIP ({name})"), ZipFile(io.BytesIO(content)) as archive:
        if {"[Content_Types].xml", "content.xml"} & set(archive.namelist()):
            yield name, content
            return
        members = [m for m in archive.infolist() if not (m.is_dir() or is_hidden(m.filename))]
        check_size(len(members), sum(member.file_size for member in members))
        for member in members:
            try:
                # Python unpacks the other methods in one piece, whatever size was declared.
                is_plain = member.compress_type in (ZIP_STORED, ZIP_DEFLATED)
                inner = archive.read(member) if is_plain else b""
            except Exception:  # one damaged member must not cost the class its marks
                inner = b""
            yield f"{name}/{member.filename}", inner


def check_size(files: int, size: int) -> None:
    if files > MOST_FILES or size > MOST_BYTES:
        raise refusal("many_answers", count=MOST_FILES, limit=MOST_BYTES // 2**20)


def sorted_out(assignment: Assignment, files: Iterable[Named]) -> Pile:
    pile, count, size = Pile(assignment), 0, 0
    for outer, packed in files:
        try:
            inside = list(unpacked(outer, packed))
        except InputError as error:
            if error.code != "damaged":
                raise
            inside = [(outer, b"")]
        for name, content in inside:
            check_size(count := count + 1, size := size + len(content))
            pile.add(name, content)
    return pile
