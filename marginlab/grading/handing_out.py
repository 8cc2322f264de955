"""The files of an assignment: sheets, keys, the students' answer page, and a table for paper."""

from collections.abc import Sequence
from functools import partial, reduce
from html import escape
from pathlib import Path

from marginlab.data.reading.roster import id_key
from marginlab.grading.assignment import Assignment, Sheet, assignment_json
from marginlab.grading.documents import Files, html_page
from marginlab.grading.layout import (
    CHOICES,
    Row,
    columns_of,
    conventions_in,
    givens_of,
    key_of,
    shown,
    task_html,
)
from marginlab.grading.paper import paper_workbook
from marginlab.grading.submissions import FORMAT, MOST_TYPED, VERSION
from marginlab.grading.tasks import Task
from marginlab.homework.marking import WEIGHTS
from marginlab.player.bundle import script_json
from marginlab.text import Catalogue, catalogue

SCRIPT = Path(__file__).with_name("answer-page.js")
ASSIGNMENT = "assignment.json"


def handed_out(assignment: Assignment) -> Files:
    text = catalogue(assignment.language)

    def printed(is_key: bool) -> bytes:
        body = "".join(sheet_html(assignment, sheet, text, is_key) for sheet in assignment.sheets)
        return html_page(text("sheet.keys" if is_key else "sheet.sheets"), body, text.language)

    return {
        "answer-page.html": answer_page(assignment, text),
        "sheets.html": printed(is_key=False),
        "keys.html": printed(is_key=True),
        "paper.xlsx": paper_workbook(assignment, text),
        ASSIGNMENT: assignment_json(assignment),
    }


def title_of(assignment: Assignment, text: Catalogue) -> str:
    return assignment.title or text("task.title")


def paper(title: str, sheet: Sheet, body: str, kind: str, text: Catalogue) -> str:
    name, number = (f"<bdi>{escape(each)}</bdi>" for each in (sheet.student.name, sheet.student.id))
    who = f"<b>{name}</b> {number} · {text('task.code', code=sheet.code)}"
    header = f"<header><h2>{escape(title)}</h2><p>{who}</p></header>"
    return f'<article class="ml-paper {kind}">{header}{body}</article>'


def filled(rows: Sequence[Row], text: Catalogue, t: int, name: str) -> str:
    return shown(rows[t], name, text) if rows else ""


def sheet_html(assignment: Assignment, sheet: Sheet, text: Catalogue, is_key: bool) -> str:
    body = f"<p>{escape(conventions_in(sheet.tasks[0], text))}</p>"
    for task in sheet.tasks:
        box = partial(filled, key_of(task) if is_key else [], text)
        body += task_html(task, text, box, givens_of(task, text))
    title = title_of(assignment, text)
    title = text("task.key_title", title=title) if is_key else title
    return paper(title, sheet, body, "key" if is_key else "blank", text)


def lookup_key(salt: str, student: str) -> str:
    """FNV-1a, as the page works it out. It keeps IDs from view, though not from guessing."""
    data = (salt + id_key(student)).encode()
    return (
        f"{reduce(lambda h, byte: (h ^ byte) * 0x100000001B3 % 2**64, data, 0xCBF29CE484222325):x}"
    )


def control(task: Task, text: Catalogue, t: int, name: str) -> str:
    """With a caption, for a phone, where the boxes leave their columns."""
    column = next(each for each in columns_of(task, text) if name in each.boxes)
    symbol = column.boxes[name]
    whole = escape(f"{column.heading} {symbol}".strip())
    caption = f"<small>{symbol if name in WEIGHTS else whole}</small>"
    named = (
        f'name="{name}" data-step="{t}" aria-label="{text("practice.step", step=t + 1)}: {whole}"'
    )
    if name not in CHOICES:
        typing = f'maxlength="{MOST_TYPED}" autocomplete="off" spellcheck="false"'
        return f"{caption}<input {named} {typing}>"
    options = (
        f'<option value="{v}">{shown({name: v}, name, text)}</option>' for v in CHOICES[name]
    )
    return f"{caption}<select {named}><option></option>{''.join(options)}</select>"


def answer_page(assignment: Assignment, text: Catalogue) -> bytes:
    """One page for the whole class. It holds the problems, and no name, ID or answer."""
    salt, words = min(assignment.by_code), text.section("answering")
    sheets = {
        lookup_key(salt, sheet.student.id): {
            "code": sheet.code,
            "givens": [each for task in sheet.tasks for each in givens_of(task, text)],
        }
        for sheet in assignment.sheets
    }
    data = {"format": FORMAT, "version": VERSION, "salt": salt, "words": words}
    data["sheets"] = dict(sorted(sheets.items()))  # not in the order of the list
    tasks = "".join(
        task_html(task, text, partial(control, task, text), [""] * (1 + 2 * len(task.y)))
        for task in assignment.tasks
    )
    title, said = title_of(assignment, text), {key: escape(each) for key, each in words.items()}
    body = f"""<main class="ml-paper answering">
<header><h2>{escape(title)}</h2><p id="who"></p></header>
<form id="opening"><label>{said["id"]} <input id="id" required autocomplete="off" autofocus></label>
<button class="primary">{said["open"]}</button><p id="unknown" role="alert"></p></form>
<div id="work" hidden><p>{escape(conventions_in(assignment.tasks[0], text))}</p>{tasks}
<footer><p id="unread" role="alert"></p>
<button id="save" class="primary">{said["save"]}</button><p id="state" role="status"></p>
<button id="leave">{said["leave"]}</button></footer></div>
<noscript>{said["scripts"]}</noscript></main>
<script id="data" type="application/json">{script_json(data)}</script>
<script type="module">{SCRIPT.read_text(encoding="utf-8")}</script>"""
    return html_page(title, body, text.language)
