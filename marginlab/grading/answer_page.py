"""The students' answer page: one offline file for the class, with each sheet under its own lock."""

import json
import re
from functools import partial
from html import escape
from pathlib import Path

from marginlab.grading.assignment import Assignment
from marginlab.grading.codes import label_for, locked
from marginlab.grading.documents import html_page
from marginlab.grading.layout import (
    CHOICES,
    columns_of,
    conventions_in,
    givens_of,
    shown,
    task_html,
)
from marginlab.grading.submissions import FORMAT, MOST_TYPED, VERSION
from marginlab.grading.tasks import Task
from marginlab.homework.marking import WEIGHTS
from marginlab.homework.written import READABLE
from marginlab.player.bundle import script_json
from marginlab.text import Catalogue

SCRIPTS = ("locks.js", "answer-page.js")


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
    return (
        f'{caption}<select {named} autocomplete="off"><option></option>{"".join(options)}</select>'
    )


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
    words = text.section("answering")
    data = {"format": FORMAT, "version": VERSION, "readable": READABLE, "words": words}
    data["sheets"] = locked_sheets(assignment, text)
    tasks = "".join(
        task_html(task, text, partial(control, task, text), [""] * (1 + 2 * len(task.y)))
        for task in assignment.tasks
    )
    said = {key: escape(each) for key, each in words.items()}
    body = f"""<main class="ml-paper answering">
<header><h2>{escape(assignment.heading)}</h2><p id="who"></p></header>
<form id="opening"><p>{said["where"]}</p><label>{said["code"]} <input id="code" required autofocus
autocomplete="off" autocapitalize="characters" spellcheck="false" maxlength="{MOST_TYPED}"
placeholder="XXXX-XXXX-XXXX-XXXX"></label>
<button class="primary">{said["open"]}</button><p id="unknown" role="alert"></p></form>
<div id="work" hidden><p>{escape(conventions_in(assignment.tasks[0], text))}</p>{tasks}
<footer><p id="unread" role="alert"></p>
<button id="save" class="primary">{said["save"]}</button><p id="state" role="status"></p>
<button id="leave">{said["leave"]}</button></footer></div>
<noscript>{said["scripts"]}</noscript></main>
<script id="data" type="application/json">{script_json(data)}</script>
<script type="module">{script()}</script>"""
    return html_page(assignment.heading, body, text.language)
