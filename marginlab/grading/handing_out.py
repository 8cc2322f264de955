"""The files of an assignment: sheets, keys, codes, the answer page, and a table for paper."""

from collections.abc import Sequence
from functools import partial
from html import escape

from marginlab.grading.answer_page import answer_page
from marginlab.grading.assignment import ASSIGNMENT, Assignment, Sheet, assignment_json
from marginlab.grading.course_systems import code_list
from marginlab.grading.documents import Files, html_page, paper
from marginlab.grading.layout import Row, conventions_in, givens_of, key_of, shown, task_html
from marginlab.grading.paper import paper_workbook
from marginlab.text import Catalogue, catalogue

SECRET = "secret.txt"


def handed_out(assignment: Assignment, made_secret: str = "") -> Files:
    """A secret that the teacher did not choose goes with the files, or nobody would know it."""
    text = catalogue(assignment.language)

    def printed(is_key: bool) -> bytes:
        body = "".join(sheet_html(assignment, sheet, text, is_key) for sheet in assignment.sheets)
        return html_page(text("sheet.keys" if is_key else "sheet.sheets"), body, text.language)

    return {
        "answer-page.html": answer_page(assignment, text),
        "codes.csv": code_list(assignment.sheets),
        "sheets.html": printed(is_key=False),
        "keys.html": printed(is_key=True),
        "paper.xlsx": paper_workbook(assignment, text),
        ASSIGNMENT: assignment_json(assignment),
    } | ({SECRET: f"{made_secret}\n".encode()} if made_secret else {})


def filled(rows: Sequence[Row], text: Catalogue, t: int, name: str) -> str:
    return shown(rows[t], name, text) if rows else ""


def sheet_html(assignment: Assignment, sheet: Sheet, text: Catalogue, is_key: bool) -> str:
    code = text("assign.your_code", code=f"<b>{sheet.code}</b>")
    body = "" if is_key else f'<p class="code">{code}</p>'
    body += f"<p>{escape(conventions_in(sheet.tasks[0], text))}</p>"
    for task in sheet.tasks:
        box = partial(filled, key_of(task) if is_key else [], text)
        body += task_html(task, text, box, givens_of(task, text))
    title = text("task.key_title", title=assignment.heading) if is_key else assignment.heading
    return paper(title, sheet.student, sheet.number, body, "key" if is_key else "blank", text)
