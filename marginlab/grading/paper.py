"""The spreadsheet in which a teacher enters answers that came on paper: a row for each step."""

from collections.abc import Iterator
from itertools import islice

from marginlab.data.reading.cells import tidy
from marginlab.data.reading.formats import read_grid
from marginlab.grading.assignment import Assignment
from marginlab.grading.documents import Unreadable, workbook
from marginlab.grading.layout import boxes_of
from marginlab.homework.marking import number_in
from marginlab.text import Catalogue, catalogue

GIVEN = ("sheet", "id", "name", "problem", "step")
VERSION = "marginlab-paper 2"
MOST_ROWS = 60_000  # the largest class, with every problem, has 52,000
BIAS_NAMES = {"last": "b", "first": "w0", "threshold": "theta"}

Sealed = tuple[str, str]  # a sheet's number, and the seal in its row
Entered = dict[str, dict[float, dict[str, str]]]  # by rule, step from 1, and box


def headings_of(assignment: Assignment, text: Catalogue) -> dict[str, str]:
    """For each box of any problem. The bias goes by the course's name for it."""
    bias = BIAS_NAMES[assignment.training.bias_form]
    boxes = [name for task in assignment.tasks for name in boxes_of(task, text)]
    boxes.sort(key=lambda name: name not in ("score", "updates", "step_size"))
    return {name: bias + name[1:] if name.partition("_")[0] == "b" else name for name in boxes}


def paper_workbook(assignment: Assignment, text: Catalogue) -> bytes:
    """Each row has a seal, without which a student could hand in such a table for a classmate."""
    headings = list(headings_of(assignment, text).values())
    rows = (
        [sheet.number, sheet.student.id, sheet.student.name, task.rule, step]
        + [None] * len(headings)
        + [assignment.seal(sheet.number)]
        for sheet in assignment.sheets
        for task in sheet.tasks
        for step in range(1, len(task.y) + 1)
    )
    top = [[f"{text('task.paper')} ({VERSION})"], [*GIVEN, *headings, "seal"]]
    return workbook([*top, *rows], [12, 12, 22, 16, 5, *[9] * len(headings), 18], head=2)


def entered_in(content: bytes, assignment: Assignment) -> Iterator[tuple[Sealed, Entered]]:
    """For each sheet with any answer. A step that stands twice starts a second set."""
    rows = [cells for _, cells in islice(read_grid(content).lines(), MOST_ROWS + 1)]
    if len(rows) > MOST_ROWS:
        raise Unreadable("long")
    headers = ([tidy(cell) for cell in row] for row in rows[:30])
    top = next(
        (k for k, row in enumerate(headers) if {"sheet", "problem", "step"} <= set(row)), None
    )
    if top is None:
        raise Unreadable("foreign")
    header = [tidy(cell) for cell in rows[top]]
    headings = headings_of(assignment, catalogue())
    boxes = {heading.lower(): name for name, heading in headings.items()}
    if not boxes.keys() <= set(header):
        raise Unreadable("columns")
    sheets: dict[Sealed, Entered] = {}
    for row in rows[top + 1 :]:
        cells = dict(zip(header, row, strict=False))
        typed = {name: cells.get(heading, "") for heading, name in boxes.items()}
        if not any(typed.values()) or tidy(cells.get("step", "")) == "step":
            continue
        number, seal, rule = (tidy(cells.get(name, "")) for name in ("sheet", "seal", "problem"))
        sealed = number.upper(), seal.upper()
        step = number_in(cells.get("step", ""))  # one that the sheet lacks is found later
        if step in sheets.get(sealed, {}).get(rule, {}):
            yield sealed, sheets.pop(sealed)
        sheets.setdefault(sealed, {}).setdefault(rule, {})[step] = typed
    yield from sheets.items()
