"""Compares a student's numbers with the right ones, and looks for a rule that gives theirs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from learners import Trace
from learners.geometry import Floats
from marginlab.checking.rules import Case, Rule, hangs_on_rounding
from marginlab.checking.watching import Fault, Watch
from marginlab.checking.witnesses import Sighting, Witness

# The search for a cause is bounded by work and not by time, so every machine gives one answer.
MOST_WORK, WORK_OF_A_RUN = 30_000, 15  # in steps


@dataclass(frozen=True)
class Difference:
    witness: Witness
    case: Case
    seen: Sighting
    right: Trace
    theirs: Floats  # their weights at the start and after each step, as far as they are known
    step: int
    is_first: bool  # whether the steps before it are known to be right
    cause: Rule | None = None


@dataclass(frozen=True)
class Breakdown:
    witness: Witness
    case: Case
    fault: Fault


class Judge:
    """A `strict` one has no other case to turn to, so it counts one that hangs on rounding."""

    def __init__(self, right: Rule, cases: Sequence[Case], strict: bool = False) -> None:
        self.right, self.cases, self.strict, self.work = right, cases, strict, 0
        self.runaways: dict[str, Fault] = {}  # by the labels that the code was given
        self.sights: dict[Any, Sighting | Fault] = {}
        self.runs: dict[Any, Trace | None] = {}

    def seen(self, witness: Witness, rule: Rule, case: Case) -> Sighting | Fault:
        if (key := (witness, rule.training, case)) not in self.sights:
            # A loop without end is waited for only once.
            seen = self.runaways.get(rule.training.labels) or attempt(witness, rule, case, Watch())
            if isinstance(seen, Fault) and seen.key == "runaway":
                self.runaways[rule.training.labels] = seen
            self.sights[key] = seen
        return self.sights[key]

    def run(self, rule: Rule, case: Case, passes: int | None) -> Trace | None:
        if (key := (rule, case, passes)) not in self.runs:
            self.runs[key] = trace = rule.run(case, passes)
            self.work += WORK_OF_A_RUN + (trace.steps if trace else 0)
        return self.runs[key]

    def agrees(self, witness: Witness, rule: Rule, case: Case, rows: int = 0) -> bool | None:
        """None if the case cannot tell. With `rows`, only so many are compared."""
        seen = self.seen(witness, rule, case)
        if isinstance(seen, Fault):
            return False
        seen = seen.head(rows, len(case.y)) if rows else seen
        if (trace := self.run(rule, case, seen.passes)) is None:
            return None
        if seen.wrong_row(trace) is None:
            return True
        return None if not self.strict and hangs_on_rounding(trace) else False

    def fits(self, witness: Witness, rule: Rule) -> bool:
        told = False
        for case in self.cases:
            if (verdict := self.agrees(witness, rule, case)) is False:
                return False
            told |= bool(verdict)
        return told

    def breakdown(self, witness: Witness) -> Breakdown | None:
        for case in self.cases:
            if isinstance(fault := self.seen(witness, self.right, case), Fault):
                return Breakdown(witness, case, fault)
        return None

    def failing(self, witness: Witness, *rules: Rule) -> Case | None:
        """The smallest case on which the student differs from all these rules."""
        return next(
            (
                case
                for case in self.cases
                if all(self.agrees(witness, rule, case) is False for rule in rules)
            ),
            None,
        )

    def row_of(self, witness: Witness, case: Case) -> int:
        """The first wrong row, from 0."""
        seen = self.seen(witness, self.right, case)
        trace = isinstance(seen, Sighting) and self.run(self.right, case, seen.passes)
        return (isinstance(seen, Sighting) and trace and seen.wrong_row(trace)) or 0

    def cause(
        self, witnesses: Sequence[Witness], rivals: Iterable[Rule]
    ) -> tuple[Witness, Rule] | None:
        """The first rival that gives the student's numbers in every case."""
        probes = {each: self.failing(each, self.right) for each in witnesses}
        probed = [
            (each, case, self.row_of(each, case) + 1) for each, case in probes.items() if case
        ]
        limit = self.work + MOST_WORK
        for rival in rivals:
            for witness, case, rows in probed:
                if self.agrees(witness, rival, case, rows) and self.fits(witness, rival):
                    return witness, rival
            if self.work > limit:
                break
        return None

    def difference(self, witnesses: Sequence[Witness], rivals: Iterable[Rule]) -> Difference | None:
        """The first witness is believed, unless a cause explains another."""
        witness, cause = self.cause(witnesses, rivals) or (witnesses[0], None)
        # The case to show is one of the slip, not of a convention that came with it.
        unslipped = [replace(cause, slip=None)] if cause and cause.slip else []
        case = self.failing(witness, self.right, *unslipped) or self.failing(witness, self.right)
        if case is None:
            return None
        seen = self.seen(witness, self.right, case)
        assert isinstance(seen, Sighting)
        right = self.run(self.right, case, seen.passes)
        assert right is not None
        if seen.after == "end":
            return self.within_program(witness, case, seen, right, cause)
        steps = seen.steps_in(right)
        row = self.row_of(witness, case)
        theirs, is_first = spread(right, steps, seen.weights), seen.after == "step"
        theirs[steps[row]] = seen.weights[row]
        return Difference(witness, case, seen, right, theirs, int(steps[row]), is_first, cause)

    def within_program(
        self, witness: Witness, case: Case, seen: Sighting, right: Trace, cause: Rule | None
    ) -> Difference:
        """A program shows only its end. One pass over fewer points shows the steps before it."""
        theirs = spread(right, np.array([right.steps]), seen.weights)
        found = Difference(witness, case, seen, right, theirs, right.steps, right.steps == 1, cause)
        if seen.passes == 1 and right.learner.is_online and not right.learner.judges_all_points:
            is_known = True
            for count in range(1, len(case.y) + 1):
                part = self.seen(witness, self.right, shorter := case.cut(count))
                if isinstance(part, Sighting):
                    theirs[count:] = part.weights[0]
                    trace = self.run(self.right, shorter, 1)
                    if trace and part.wrong_row(trace) is not None:
                        cut = theirs[: count + 1]
                        return Difference(
                            witness, shorter, part, trace, cut, count, is_known, cause
                        )
                is_known = isinstance(part, Sighting)
        return found


def attempt(witness: Witness, rule: Rule, case: Case, watch: Watch) -> Sighting | Fault:
    try:
        with watch.running():
            return witness.seen(rule, case, watch)
    except Fault as fault:
        return fault


def spread(right: Trace, steps: Any, rows: Floats) -> Floats:
    """Weights at every step, which stand still between those that were shown."""
    assert right.weights is not None
    latest = np.searchsorted(steps, np.arange(steps[-1] + 1), side="right")
    return np.concatenate([right.weights[:1], rows])[latest]
