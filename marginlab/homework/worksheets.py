"""Sheets to print: problems with a blank table, and their answer key."""

from collections.abc import Sequence

from marginlab.homework.problems import Problem
from marginlab.homework.worked import worked_table
from marginlab.text import Catalogue
from marginlab.text.markup import rendered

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


def sheet(problem: Problem, text: Catalogue, key: bool) -> dict[str, object]:
    name = text.learner(problem.drill.learner)
    headings, rows = problem_table(problem, text, problem.trace.steps if key else 0)
    verdicts = "two_verdicts" if problem.drill.learner.is_logistic else "verdicts"
    return {
        "title": text(
            "sheet.key_title" if key else "sheet.title", name=name, seed=str(problem.seed)
        ),
        "signature": "" if key else text("sheet.name"),
        "statement": problem.statement(text),
        "headings": headings,
        "rows": rows,
        "footer": worked_table(problem.trace, text).result if key else text(f"sheet.{verdicts}"),
    }


def preview(problem: Problem, text: Catalogue) -> str:
    sheets, title = [sheet(problem, text, key) for key in (False, True)], text("sheet.sheets")
    return rendered("worksheets.html", language=text.language, title=title, sheets=sheets)


def document(problems: Sequence[Problem], text: Catalogue, key: bool) -> str:
    """Each student's sheet has a page of its own; keys run on."""
    sheets = [sheet(problem, text, key) for problem in problems]
    title = text("sheet.keys" if key else "sheet.sheets")
    return rendered("worksheets.html", language=text.language, title=title, sheets=sheets)
