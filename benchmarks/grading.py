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


def seconds(work: Callable[[], object]) -> float:
    entries.clear()
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def slips(step: int, name: str, value: Any) -> Any:
    """One in each problem, since naming a slip is the costly part of marking."""
    return value + 1 if (step, name) in ((1, "score_A"), (1, "w2")) else value


def both_ways(rules: list[str]) -> dict[str, float]:
    files: dict[str, bytes] = {}
    students, answer = pupils.class_of(STUDENTS), pupils.answer_file
    out = seconds(lambda: files.update(handed_out(assigned(students, "secret", rules))))
    answers = [
        answer(each, digits=2, slip=slips) for each in assignment_in(files[ASSIGNMENT]).sheets
    ]
    back = seconds(lambda: handed_back(results_of(assignment_in(files[ASSIGNMENT]), answers)))
    size = f"{STUDENTS} students, {len(rules)} problems each (s, ≤ 30)"
    return {f"assign {size}": out, f"mark {size}": back}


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
