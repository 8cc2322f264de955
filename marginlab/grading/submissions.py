"""What was handed in: answer files and the teacher's table of answers on paper, sorted by sheet."""

import hmac
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any

from learners import InputError
from marginlab.data.reading.notes import listed
from marginlab.grading.archives import File, Given, Unpacker, printable
from marginlab.grading.assignment import SHEET_NUMBER, Assignment, Sheet
from marginlab.grading.codes import proof_of
from marginlab.grading.documents import Unreadable, document_in
from marginlab.grading.layout import Row, boxes_of
from marginlab.grading.paper import Entered, entered_in
from marginlab.text import catalogue

FORMAT = "marginlab-answers"
VERSION = 2
MOST_TYPED = 40  # characters in a box
LARGEST_ANSWERS = 50_000  # bytes; with every box of every problem full, a file has half of that
MOST_VALUES = 1000  # in such a file, which takes long to parse if it has many
# Tables are slow to read and anyone can hand one in, so those in archives share an allowance.
TABLE_BYTES = 2**20
LEAST_FOR_A_TABLE = TABLE_BYTES // 20
WORDINESS = 10  # of a workbook's parts, beside the same table as text
CAUSES: dict[str | None, str] = {"damaged": "damaged", "not_text": "damaged", "too_big": "long"}
OLD_EXCEL = b"\xd0\xcf\x11\xe0"
TIME = re.compile(r"(\d{4}-\d\d-\d\d)T(\d\d:\d\d:\d\d)")


@dataclass(frozen=True)
class Submission:
    file: str
    answers: dict[str, list[Row]]  # by rule, a row for each step
    saved: str = ""  # in UTC, by the student's own clock

    @property
    def digest(self) -> str:
        """The same for the same answers, whatever their file is called."""
        typed = {
            rule: [{name: entry for name, entry in row.items() if entry} for row in rows]
            for rule, rows in self.answers.items()
        }
        return sha256(json.dumps(typed, sort_keys=True).encode()).hexdigest()[:16]


@dataclass(frozen=True, order=True)
class Reject:
    file: str
    why: str  # under `marks.reject` in the catalogue
    sheet: str = ""  # the number of the sheet that it names


@dataclass
class Pile:
    assignment: Assignment
    submissions: dict[str, list[Submission]] = field(default_factory=dict)  # by sheet number
    rejects: list[Reject] = field(default_factory=list)
    table_bytes: int = TABLE_BYTES

    def add(self, file: File) -> None:
        start = file.content[:4096].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
        try:
            if file.why:
                raise Unreadable(file.why)
            if start[:1] in (b"{", b"") or file.name.lower().endswith(".json"):
                self.add_file(file.name, answers_in(file.content))
            elif file.expanded or start.startswith(OLD_EXCEL) or b"step" in start.lower():
                self.add_table(file)
            else:
                raise Unreadable("foreign")
        except Unreadable as error:
            self.reject(file.name, error.why)
        except InputError as error:
            self.reject(file.name, CAUSES.get(error.code, "foreign"))

    def add_file(self, name: str, document: dict[str, Any]) -> None:
        number = str(document.get("code" if document["version"] == 1 else "sheet"))
        student = str(document.get("id"))
        if (sheet := self.assignment.by_number.get(number)) is None:
            named = self.assignment.sheet_for(student)
            self.rejects.append(Reject(name, "other_sheet", named.number if named else ""))
        elif sheet.code and not is_made_with(sheet.code, document):
            self.rejects.append(Reject(name, "unproven", number))
        elif self.assignment.sheet_for(student) is not sheet:
            self.rejects.append(Reject(name, "mixed", number))
        else:
            time = TIME.match(str(document.get("saved")))
            try:
                entered: Any = {
                    rule: dict(enumerate(rows, 1)) for rule, rows in document["answers"].items()
                }
                self.add_answers(name, sheet, entered, " ".join(time.groups()) if time else "")
            except (AttributeError, LookupError, TypeError):
                self.rejects.append(Reject(name, "damaged", number))

    def add_table(self, file: File) -> None:
        if file.is_packed:
            cost = max(len(file.content), file.expanded // WORDINESS, LEAST_FOR_A_TABLE)
            if cost > self.table_bytes:
                raise Unreadable("tables")
            self.table_bytes -= cost
        left_out: dict[str, dict[str, None]] = {}  # the sheets, in order, for each cause
        for (number, seal), entered in list(entered_in(file.content, self.assignment)):
            if (sheet := self.assignment.by_number.get(number)) is None:
                left_out.setdefault("other_sheet", {})[printable(number[:MOST_TYPED])] = None
            elif sheet.code and seal != self.assignment.seal(number):
                left_out.setdefault("unsealed", {})[number] = None
            else:
                self.add_answers(file.name, sheet, entered)
        self.rejects += [Reject(f"{file.name} ({listed(s)})", why) for why, s in left_out.items()]

    def add_answers(self, name: str, sheet: Sheet, entered: Entered, saved: str = "") -> None:
        steps = {(task.rule, t + 1) for task in sheet.tasks for t in range(len(task.y))}
        answers = rows_of(sheet, entered)
        if any((rule, step) not in steps for rule, rows in entered.items() for step in rows):
            self.rejects.append(Reject(name, "rows", sheet.number))
        elif not any(any(row.values()) for rows in answers.values() for row in rows):
            self.rejects.append(Reject(name, "empty", sheet.number))
        else:
            self.submissions.setdefault(sheet.number, []).append(Submission(name, answers, saved))

    def reject(self, name: str, why: str) -> None:
        named = (each for each in SHEET_NUMBER.findall(name) if each in self.assignment.by_number)
        self.rejects.append(Reject(name, why, next(named, "")))


def answers_in(content: bytes) -> dict[str, Any]:
    if len(content) <= LARGEST_ANSWERS and sum(map(content.count, b",[{")) > MOST_VALUES:
        raise Unreadable("foreign")
    return document_in(content, FORMAT, VERSION, LARGEST_ANSWERS)


def is_made_with(code: str, document: dict[str, Any]) -> bool:
    try:
        return hmac.compare_digest(document["proof"], proof_of(code, document))
    except (KeyError, TypeError, RecursionError):
        return False


def rows_of(sheet: Sheet, entered: Entered) -> dict[str, list[Row]]:
    answers: dict[str, list[Row]] = {}
    for task in sheet.tasks:
        boxes, given = boxes_of(task, catalogue()), entered.get(task.rule, {})
        answers[task.rule] = [
            {name: given.get(t + 1, {}).get(name, "").strip()[:MOST_TYPED] for name in boxes}
            for t in range(len(task.y))
        ]
    return answers


def sorted_out(assignment: Assignment, files: Sequence[Given]) -> Pile:
    pile = Pile(assignment)
    for file in Unpacker(files):
        pile.add(file)
    return pile
