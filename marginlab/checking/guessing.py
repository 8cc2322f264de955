"""For code that fails however it is called: which way of calling it was meant."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from learners.geometry import Floats
from marginlab.checking.forms import Program
from marginlab.checking.judging import Breakdown, Judge, attempt
from marginlab.checking.watching import Fault, Watch
from marginlab.checking.witnesses import Sighting

GLANCED = 12  # cases, by which the guesses at a program's passes are ranked


def meant(forms: Sequence[Any], judge: Judge) -> list[Any] | Breakdown:
    """The first way in which it runs, with each guess at its passes; or else how it breaks down."""
    breakdowns = []
    for form in (form for form in forms if not is_ruled_out(form, judge)):
        if broken := judge.breakdown(form):
            breakdowns += [broken] * (not form.as_lists)
        elif is_random(form, judge):
            return Breakdown(form, judge.cases[-1], Fault("random"))
        else:
            guesses = [each for each in forms if way_of(each) == way_of(form)]
            return sorted(guesses, key=lambda each: -agreements(each, judge))
    # A wrong shape may only mean that it was called in a way that it does not take.
    return min(breakdowns, key=lambda each: each.fault.key in ("shape", "nothing"))


def way_of(form: Any) -> list[object]:
    names = ("as_lists", "keeps_slot", "is_turned", "values", "in_place", "adds_constant")
    return [getattr(form, name, None) for name in names]


def agreements(form: Any, judge: Judge) -> int:
    return sum(bool(judge.agrees(form, judge.right, case)) for case in judge.cases[:GLANCED])


def is_ruled_out(form: Any, judge: Judge) -> bool:
    """A function that never changes w, and sometimes returns something, does not work in place."""
    if not getattr(form, "in_place", False):
        return False
    returning, rule, returns = replace(form, in_place=False), judge.right, False
    for case in judge.cases:
        seen, returned = judge.seen(form, rule, case), judge.seen(returning, rule, case)
        if isinstance(seen, Fault) or (seen.weights != rule.start(case)).any():
            return False
        returns |= isinstance(returned, Sighting) or returned.key != "nothing"
    return returns


def is_random(form: Any, judge: Judge) -> bool:
    afresh = replace(form, results={}) if isinstance(form, Program) else form
    for case in judge.cases[-3:]:
        first: Any = judge.seen(form, judge.right, case)
        again = attempt(afresh, judge.right, case, Watch())
        if isinstance(again, Sighting) and (first.weights != again.weights).any():
            return True
    return False


def starts_of(form: Any, judge: Judge) -> list[Floats]:
    """Where a program might begin: where it is after no passes, or at ones."""
    if not isinstance(form, Program):
        return []
    case = judge.cases[0]
    seen = attempt(form, judge.right, replace(case, passes=0), Watch()) if form.counts else None
    own = [seen.weights[0]] if isinstance(seen, Sighting) else []
    starts = [*own, np.ones_like(judge.right.start(case))]
    return [each for each in starts if (each != judge.right.start(case)).any()]
