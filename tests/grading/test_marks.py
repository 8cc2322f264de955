"""The marks of simulated students, who work their sheets with a solver of their own."""

from fractions import Fraction
from functools import cache

import pytest

from marginlab.grading.feedback import remark
from marginlab.grading.layout import key_of
from marginlab.grading.marks import marks_of
from marginlab.grading.tasks import PLANS
from marginlab.text import LANGUAGES, catalogue
from tests.grading.simulation import SIMULATED, at, results, tasks
from tests.grading.solver import STYLES, worked


@cache
def simulated(rule):
    """Each learner has two of the courses, so every course is met twice."""
    k = list(PLANS).index(rule)
    return list(results(tasks(1, [rule], [SIMULATED[k], SIMULATED[k - 1]])))


def lost_by(task, rows):
    return [t for t, mark in enumerate(marks_of(task, rows)[0]) if not mark.earns]


@pytest.mark.parametrize("rule", PLANS)
def test_right_work_loses_nothing_and_each_habit_or_error_one_mark(rule):
    groups = {"right", "habit", "coarse", "error", "two habits"}
    met = [each for each in simulated(rule) if each.case.group in groups]
    assert {each.case.group for each in met} >= groups - {"coarse"}
    assert not [(r.case.name, r.case.style, r.lost) for r in met if not r.is_as_due]


@pytest.mark.parametrize("rule", PLANS)
def test_a_cause_is_named_only_if_it_gives_the_students_numbers(rule):
    assert sum(len(each.causes) for each in simulated(rule)) > 100
    assert not [each.case.name for each in simulated(rule) if each.false_causes]


@pytest.mark.parametrize("rule", PLANS)
def test_guessing_earns_next_to_nothing_and_made_up_weights_are_flagged(rule):
    for each in simulated(rule):
        name, earned = each.case.name, len(each.marks) - each.lost
        if each.case.group == "guess" and name != "made-up weights, then the rule":
            # Until the key's first update, the copied start is the right answer.
            free = each.case.task.trace.updated.argmax()
            assert earned <= (free if "copied" in name else "classmate" in name), name
            assert each.flag or "“No”, right scores" not in name


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_remark_is_whole(language):
    text = catalogue(language)
    for each in (each for rule in PLANS for each in simulated(rule)[::3]):
        for mark in each.marks:
            said = remark(each.case.task, mark, text)
            assert said and not any(sign in said for sign in ("{", "remark.", "nan"))


def test_the_printed_key_earns_every_mark():
    for task in tasks(1):
        empty = dict.fromkeys(worked(task).rows[0], "")
        assert not lost_by(task, [empty | row for row in key_of(task)])


def test_a_fraction_is_exact_and_feedback_keeps_the_students_form():
    for task in tasks(2, ["pa"], ["plain"]):
        t = int(task.trace.updated.argmax())
        nearly = at(t, "step_size", lambda size: size + Fraction(1, 997))
        assert t in lost_by(task, worked(task, spoil=nearly).rows)
        for style, sign, other in (("fractions", "/", "."), ("2 places", ".", "/")):
            marks, _ = marks_of(task, worked(task, STYLES[style], frozenset(["pull_sign"])).rows)
            due = remark(task, marks[t], catalogue()).split("and the new weights")[1][:-1]
            assert sign in due and other not in due


def test_a_gap_costs_its_own_step():
    for task in tasks(1, courses=["plain"]):
        rows = worked(task).rows
        score = next(iter(rows[0]))
        for entry, verdict in (("", "incomplete"), ("2026-01-03", "unread")):
            marks, _ = marks_of(task, [rows[0] | {score: entry}, *rows[1:]])
            assert [mark.verdict for mark in marks] == [verdict, *["right"] * (len(rows) - 1)]
