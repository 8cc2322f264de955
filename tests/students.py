"""A class, and the files that its students hand in."""

import json

from marginlab.grading.codes import proof_of
from marginlab.grading.roster import Student
from tests.grading.solver import worked


def class_of(count):
    return [Student(f"{k:05}", f"Student {k}") for k in range(1, count + 1)]


def signed(document, code):
    """As the answer page signs it, which tests/browser/test_grading.py checks."""
    return json.dumps(document | {"proof": proof_of(code, document)}).encode()


def answer_file(sheet, saved="2027-01-15T09:30:00.000Z", **how):
    document = {"format": "marginlab-answers", "version": 2}
    document |= {"id": sheet.student.id, "sheet": sheet.number, "saved": saved}
    document["answers"] = {task.rule: worked(task, **how).rows for task in sheet.tasks}
    return f"answers-{sheet.student.id}-{sheet.number}.json", signed(document, sheet.code)


def one_slip(t, part, value):
    """For `spoil`: a single first score is far out, on the side that it was."""
    return [value[0] * 9] if (t, part) == (0, "score") and len(value) == 1 else value
