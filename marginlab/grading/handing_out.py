"""The files of an assignment: sheets, keys, codes, the answer page, and a table for paper."""

from marginlab.grading.answer_page import answer_page
from marginlab.grading.assignment import ASSIGNMENT, Assignment, Sheet, assignment_json
from marginlab.grading.course_systems import code_list
from marginlab.grading.documents import Files, html_page
from marginlab.grading.layout import conventions_in, givens_of, key_of, table_of
from marginlab.grading.paper import paper_workbook
from marginlab.text import Catalogue, catalogue
from marginlab.text.markup import rendered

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


def sheet_html(assignment: Assignment, sheet: Sheet, text: Catalogue, is_key: bool) -> str:
    return rendered(
        "grading/sheet.html",
        title=text("task.key_title", title=assignment.heading) if is_key else assignment.heading,
        sheet=sheet,
        is_key=is_key,
        conventions=conventions_in(sheet.tasks[0], text),
        tables=[
            table_of(task, text, givens_of(task, text), key_of(task) if is_key else ())
            for task in sheet.tasks
        ],
        text=text,
    )
