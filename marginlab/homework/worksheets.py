"""Sheets to print: problems with a blank table, and their answer key."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

from marginlab.homework.problems import Problem
from marginlab.homework.worked import worked_table
from marginlab.text import Catalogue
from marginlab.text.markup import html_table

STYLE = (Path(__file__).parent / "sheet.css").read_text(encoding="utf-8")
GIVEN = ("step", "x", "y")


def problem_table(
    problem: Problem, text: Catalogue, solved: int
) -> tuple[list[str], list[list[str]]]:
    """Blank after the first `solved` steps, but for the samples and the weights to go on from."""
    worked = worked_table(problem.trace, text)

    def shown(t: int, group: str) -> bool:
        return t < solved or group in GIVEN or (t == solved and group == "before")

    rows = [
        [cell if shown(t, group) else "" for group, cell in zip(worked.groups, row, strict=True)]
        for t, row in enumerate(worked.rows)
    ]
    return worked.headings, rows


def sheet(problem: Problem, text: Catalogue, key: bool) -> str:
    name = text.learner(problem.drill.learner)
    title = text("sheet.key_title" if key else "sheet.title", name=name, seed=str(problem.seed))
    statement = "".join(f"<p>{escape(line)}</p>" for line in problem.statement(text))
    table = html_table(*problem_table(problem, text, problem.trace.steps if key else 0), "steps")
    signature = "" if key else f'<p class="name">{escape(text("sheet.name"))}</p>'
    footer = worked_table(problem.trace, text).result if key else text("sheet.verdicts")
    return (
        f'<section class="ml-paper"><header><h2>{escape(title)}</h2>{signature}</header>'
        f"{statement}{table}<p>{escape(footer)}</p></section>"
    )


def preview(problem: Problem, text: Catalogue) -> str:
    return f"<style>{STYLE}</style>{sheet(problem, text, False)}{sheet(problem, text, True)}"


def document(problems: Sequence[Problem], text: Catalogue, key: bool) -> str:
    """A whole HTML file. Each student's sheet has a page of its own; keys run on."""
    title = escape(text("sheet.keys" if key else "sheet.sheets"))
    body = "".join(sheet(problem, text, key) for problem in problems)
    return (
        f'<!doctype html><html lang="{text.language}"><meta charset="utf-8">'
        f"<title>{title}</title><style>{STYLE}</style><body>{body}</body></html>"
    )
