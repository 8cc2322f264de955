"""A class's sheets, and the file in which the teacher keeps them. The secret is not in it."""

import json
import re
import unicodedata
from base64 import b32encode
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

import numpy as np

from learners import InputError
from marginlab.cache import cached_property
from marginlab.data.reading.notes import refusal
from marginlab.experiment.training import Training
from marginlab.grading.codes import personal_code, seal_of, teachers_key
from marginlab.grading.documents import Unreadable, document_in
from marginlab.grading.roster import MAX_STUDENTS, Student, id_key
from marginlab.grading.tasks import PLANS, Task, tasks_for
from marginlab.homework.courses import SWITCHES, switches_of
from marginlab.text import LANGUAGES, catalogue
from marginlab.waiting import ProgressBar

FORMAT = "marginlab-assignment"
VERSION = 2
ASSIGNMENT = "assignment.json"
LARGEST_FILE = 8 * 2**20
SHEET_NUMBER = re.compile(r"S[A-Z2-7]{3}-[A-Z2-7]{5}")
USUAL_RULES = ("perceptron", "svm", "pa")
MOST_TITLE = 200


@dataclass(frozen=True)
class Sheet:
    student: Student
    number: str  # it stands on the paper and in the answer file, and ties them to these problems
    tasks: tuple[Task, ...]
    code: str = ""  # known to the student and the teacher alone; version 1 had none


@dataclass(frozen=True)
class Assignment:
    title: str
    language: str
    training: Training
    sheets: tuple[Sheet, ...]
    key: str = ""  # the teacher's, from which codes and seals are made; version 1 had none

    @property
    def heading(self) -> str:
        return self.title or catalogue(self.language)("task.title")

    @property
    def out_of(self) -> int:
        return sum(len(task.y) for task in self.tasks)

    @property
    def tasks(self) -> tuple[Task, ...]:
        """Of the first sheet, which has the form of all."""
        return self.sheets[0].tasks

    @cached_property
    def by_number(self) -> dict[str, Sheet]:
        return {sheet.number: sheet for sheet in self.sheets}

    @cached_property
    def by_id(self) -> dict[str, Sheet]:
        return {id_key(sheet.student.id): sheet for sheet in self.sheets}

    def sheet_for(self, student: str) -> Sheet | None:
        return self.by_id.get(id_key(student))

    def seal(self, subject: str) -> str:
        return seal_of(self.key, subject)

    @property
    def decisions_seal(self) -> str:
        """It stays the same when a late student is added."""
        return self.seal(json.dumps([switches_of(self.training), [t.rule for t in self.tasks]]))


def numbers_of(task: Task) -> dict[str, Any]:
    return {name: getattr(task, name).astype(int).tolist() for name in ("start", "X", "y")}


def sheet_number(student: Student, tasks: Sequence[Task]) -> str:
    """With a letter in front, so that no spreadsheet takes it for a number."""
    content: list[object] = [id_key(student.id), switches_of(tasks[0].training)]
    content += [[task.rule, numbers_of(task)] for task in tasks]
    letters = b32encode(sha256(json.dumps(content).encode()).digest()).decode()
    return f"S{letters[:3]}-{letters[3:8]}"


def sheet_of(student: Student, tasks: Sequence[Task], key: str) -> Sheet:
    number = sheet_number(student, tasks)
    code = personal_code(key, id_key(student.id), number) if key else ""
    return Sheet(student, number, tuple(tasks), code)


def assigned(
    students: Sequence[Student],
    secret: str,
    rules: Sequence[str] = USUAL_RULES,
    training: Training | None = None,
    title: str = "",
    language: str = "en",
    progress: ProgressBar = iter,
) -> Assignment:
    if not (secret := unicodedata.normalize("NFC", secret.strip())):
        raise refusal("no_secret")
    if not rules or not set(rules) <= PLANS.keys():
        raise refusal("which_rules", names=", ".join(PLANS))
    training, given, sheets = Training(**switches_of(training or Training())), set[str](), {}
    key = teachers_key(secret)
    # By ID, so that the order of the list cannot decide who keeps a problem that two have drawn.
    for student in progress(sorted(students, key=lambda each: id_key(each.id))):
        tasks = []
        for rule in (rule for rule in PLANS if rule in rules):
            offered = tasks_for(secret, id_key(student.id), rule, training)
            tasks.append(
                task := next(each for each in offered if str(numbers_of(each)) not in given)
            )
            given.add(str(numbers_of(task)))
        sheets[student] = sheet_of(student, tasks, key)
    in_order = tuple(sheets[student] for student in students)
    return Assignment(title.strip()[:MOST_TITLE], language, training, in_order, key)


def assignment_json(assignment: Assignment) -> bytes:
    sheets = [
        {"id": sheet.student.id, "name": sheet.student.name, "cells": dict(sheet.student.cells)}
        | {"sheet": sheet.number, "code": sheet.code}
        | {"problems": {task.rule: numbers_of(task) for task in sheet.tasks}}
        for sheet in assignment.sheets
    ]
    document = {"format": FORMAT, "version": VERSION, "title": assignment.title}
    document |= {"language": assignment.language, "conventions": switches_of(assignment.training)}
    return json.dumps(
        document | {"key": assignment.key, "sheets": sheets}, ensure_ascii=False
    ).encode(errors="replace")


def assignment_in(content: bytes) -> Assignment:
    """Raises a `DataError`."""
    try:
        document = document_in(content, FORMAT, VERSION, LARGEST_FILE)
        key = "" if document["version"] == 1 else bytes.fromhex(document["key"]).hex()
        training = Training(**{name: document["conventions"][name] for name in SWITCHES})
        sheets = tuple(
            sheet_in(entry, training, key) for entry in document["sheets"][:MAX_STUDENTS]
        )
        (_rules,) = {tuple(task.rule for task in sheet.tasks) for sheet in sheets}
        language = LANGUAGES[LANGUAGES.index(document["language"])]
        return Assignment(str(document["title"])[:MOST_TITLE], language, training, sheets, key)
    except Unreadable as error:
        raise refusal(f"assignment_{error.why}") from None
    except (InputError, AttributeError, LookupError, TypeError, ValueError, OverflowError):
        raise refusal("assignment_damaged") from None


def sheet_in(entry: dict[str, Any], training: Training, key: str) -> Sheet:
    tasks = []
    for rule, numbers in entry["problems"].items():
        X, y, start = (np.array(numbers[name], dtype=float) for name in ("X", "y", "start"))
        plan = PLANS[rule]
        shapes = (len(plan.steps), 2), (len(plan.steps),), (3,) * (1 + plan.learner.is_multiclass)
        if (X.shape, y.shape, start.shape) != shapes:
            raise ValueError(rule)
        tasks.append(Task(rule, training, X, y, start))
    cells = tuple((heading, str(cell)) for heading, cell in entry.get("cells", {}).items())
    sheet = sheet_of(Student(str(entry["id"]), str(entry["name"]), cells), tasks, key)
    # In version 1, `code` is the sheet's number.
    stored = (entry["sheet"], entry["code"]) if key else (entry["code"], "")
    if stored != (sheet.number, sheet.code):
        raise ValueError("the problems or the codes are not those that were handed out")
    return sheet
