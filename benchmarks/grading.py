"""A class of 300, assigned and marked; and how long `check` takes."""

import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

from marginlab import check
from marginlab.cache import entries
from marginlab.grading.assignment import ASSIGNMENT, USUAL_RULES, assigned, assignment_in
from marginlab.grading.handing_back import handed_back
from marginlab.grading.handing_out import handed_out
from marginlab.grading.results import results_of
from marginlab.grading.tasks import PLANS

STUDENTS = 300
# The tests have no types.
pupils, programs = import_module("tests.students"), import_module("tests.checking.programs")
solver = import_module("tests.grading.solver")


def seconds(work: Callable[[], object]) -> float:
    entries.clear()
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def one_error(step: int, part: str, value: Any) -> Any:
    return [value[0] + 1, *value[1:]] if (step, part) == (1, "weights") else value


def all_wrong(step: int, part: str, value: Any) -> Any:
    """This is the costliest work to mark, since no set of slips explains it."""
    return [each + step + 1 for each in value] if part in ("score", "weights") else value


def both_ways(rules: list[str]) -> dict[str, float]:
    files: dict[str, bytes] = {}
    students, answer = pupils.class_of(STUDENTS), pupils.answer_file
    out = seconds(lambda: files.update(handed_out(assigned(students, "secret", rules))))
    size = f"{STUDENTS} students, {len(rules)} problems each"
    figures, assignment = {f"assign {size} (s, ≤ 30)": out}, files[ASSIGNMENT]

    def mark(answers: list[tuple[str, bytes]]) -> None:
        handed_back(results_of(assignment_in(assignment), answers))

    for name, spoil in {"one error in each": one_error, "every step wrong": all_wrong}.items():
        sheets = assignment_in(assignment).sheets
        answers = [answer(each, style=solver.Style(2), spoil=spoil) for each in sheets]
        figures[f"mark {size}, {name} (s, ≤ 30)"] = seconds(partial(mark, answers))
    return figures


def measure() -> dict[str, float]:
    kinds = {
        "right code": [
            partial(check, code, key, **options) for code, key, options in programs.RIGHT
        ],
        "a usual slip": [partial(check, code, key) for code, key, _ in programs.WRONG],
        "no known cause": [partial(check, code, key) for code, key in programs.SLIGHTLY_WRONG],
    }
    checks = {f"slowest check, {k} (s, ≤ 1)": max(map(seconds, each)) for k, each in kinds.items()}
    return checks | both_ways(list(USUAL_RULES)) | both_ways(list(PLANS))
