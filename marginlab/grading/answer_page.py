"""The students' answer page: one offline file for the class, with each sheet under its own lock."""

import json
import re
from pathlib import Path

from marginlab.grading.assignment import Assignment
from marginlab.grading.codes import label_for, locked
from marginlab.grading.layout import CHOICES, conventions_in, givens_of, in_words, table_of
from marginlab.grading.submissions import FORMAT, MOST_TYPED, VERSION
from marginlab.homework.marking import WEIGHTS
from marginlab.homework.written import READABLE
from marginlab.player.bundle import script_json
from marginlab.text import Catalogue
from marginlab.text.markup import rendered

SCRIPTS = ("locks.js", "answer-page.js")


def locked_sheets(assignment: Assignment, text: Catalogue) -> dict[str, str]:
    """All of one length, and not in the order of the list, so that nothing tells whose one is."""
    contents = {
        sheet.code: json.dumps(
            {"id": sheet.student.id, "name": sheet.student.name, "number": sheet.number}
            | {"givens": [each for task in sheet.tasks for each in givens_of(task, text)]},
            ensure_ascii=False,
        ).encode(errors="replace")
        for sheet in assignment.sheets
    }
    size = max(map(len, contents.values()))
    sheets = ((label_for(code), locked(code, each.ljust(size))) for code, each in contents.items())
    return dict(sorted(sheets))


def script() -> str:
    """The modules as one, since a page that is opened from a disk can import nothing."""
    sources = (Path(__file__).with_name(name).read_text(encoding="utf-8") for name in SCRIPTS)
    return re.sub(r"(?m)^import .*\n|^export ", "", "".join(sources))


def answer_page(assignment: Assignment, text: Catalogue) -> bytes:
    words, tasks = text.section("answering"), assignment.tasks
    data = {"format": FORMAT, "version": VERSION, "readable": READABLE, "words": words}
    data["sheets"] = locked_sheets(assignment, text)
    return rendered(
        "grading/answer-page.html",
        title=assignment.heading,
        language=text.language,
        conventions=conventions_in(tasks[0], text),
        tables=[table_of(task, text, [""] * (1 + 2 * len(task.y))) for task in tasks],
        choices={name: {each: in_words(each, text) for each in CHOICES[name]} for name in CHOICES},
        weights=WEIGHTS,
        most_typed=MOST_TYPED,
        words=words,
        text=text,
        data=script_json(data),
        script=script(),
    ).encode(errors="replace")
