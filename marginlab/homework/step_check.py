"""One step, checked part by part on the supposition that the student has certain habits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from marginlab.homework.habits import ROUNDS_TOO_FAR, Habit
from marginlab.homework.outcomes import Numbers, Outcomes, Slips
from marginlab.homework.rounding import (
    COARSE,
    EXACT,
    FINE,
    Range,
    exactly,
    joined,
    leeway,
    matched,
    rounded_from,
    spread,
)
from marginlab.homework.turns import Turn
from marginlab.homework.written import Written

Ranges = tuple[Range, ...]
Room = tuple[float, float]  # that rounding leaves below and above a value
NOTHING = exactly(0.0)
SLIP_GAIN = 1.5  # no slip magnifies the rounding of the weights by more


@dataclass(frozen=True)
class Fault:
    stage: str
    habit: Habit | None = None  # None if nothing explains it
    cause: str = ""


class Way(NamedTuple):
    """A way of working one stage: by the rule, or with the slips of one or two habits."""

    slips: Slips = ()
    habits: tuple[Habit, ...] = ()
    is_coarse: bool = False

    def faults(self, stage: str) -> list[Fault]:
        pairs = zip(self.habits, self.slips, strict=True)
        named = [Fault(stage, habit, slip.key) for habit, slip in pairs]
        return named + [Fault(stage, ROUNDS_TOO_FAR, ROUNDS_TOO_FAR.name)] * self.is_coarse


def is_short(number: Written) -> bool:
    return (number.places or 0) < 2


def ways_of(stage: str, habits: Sequence[Habit]) -> list[Way]:
    """The fewest slips come first. A habit may lapse, unless it is one of deciding."""
    single = [Way((slip,), (habit,)) for habit in habits for slip in habit.slips.get(stage, ())]
    if stage == "decision":
        return single or [Way()]
    ways = [Way(), *single]
    if stage == "weights":
        pairs = (pair for pair in combinations(single, 2) if pair[0].habits != pair[1].habits)
        ways += [Way(a.slips + b.slips, a.habits + b.habits) for a, b in pairs]
    coarse = [Way(way.slips, way.habits, True) for way in ways if ROUNDS_TOO_FAR in habits]
    return ways + coarse


class StepCheck:
    """Each stage goes on from the student's own number in the stage before, right or wrong."""

    def __init__(self, outcomes: Outcomes, start: Ranges, rounds: bool, key: Turn | None) -> None:
        """`rounds` says that the student uses decimals. `key` is given if all was right so far."""
        self.outcomes, self.start, self.rounds, self.key = outcomes, start, rounds, key
        self.held: dict[str, Ranges] = {}  # what the student may go on with, after each stage
        self.faults: list[Fault] = []
        self.lapses: list[Habit] = []  # that would have shown here, and do not
        self.nearest: Ranges = ()  # the weights that are due, if the student's are not
        self.givens: dict[tuple[str, bool], Ranges | None] = {}
        self.rooms: dict[tuple[str, bool, bool], list[Room]] = {}

    @property
    def unexplained(self) -> list[str]:
        return [fault.stage for fault in self.faults if not fault.habit]

    @property
    def gaps(self) -> set[str | None]:
        """A box that lacks its number counts as an error, which has no name."""
        return {None} if self.outcomes.answer.lacking else set()

    @property
    def is_coarse(self) -> bool:
        numbers = self.outcomes.answer.numbers
        return self.rounds and all(map(is_short, numbers))

    def run(self, ways: dict[str, list[Way]], gives_up: bool = False) -> bool:
        """Whether these ways explain the whole step."""
        for stage in self.outcomes.stages:
            if not self.check(stage, ways[stage]) and gives_up:
                return False
        return not self.unexplained

    def check(self, stage: str, ways: list[Way]) -> bool:
        if (given := self.given(stage)) is None:
            unit = FINE * self.rounds
            self.held[stage] = tuple(due.widened(unit, unit) for due in self.dues(stage, Way()))
            return True
        if len(ways) == 1 and not ways[0].slips and (held := self.fit(stage, ways[0])):
            self.held[stage] = held
            return True
        fits = [(way, held) for way in ways if (held := self.fit(stage, way))]
        if not fits:
            self.faults.append(Fault(stage))
            self.held[stage] = self.held_after_error(stage, given, ways)
            return False
        each = [held for _, held in fits]
        self.held[stage] = each[0] if len(each) == 1 else tuple(map(joined, *each))
        if stage != "decision" or not ways[0].slips or not self.fit(stage, Way()):
            self.faults += fits[0][0].faults(stage)
        shown = {habit for way, _ in fits for habit in way.habits}
        self.lapses += {habit for way in ways for habit in way.habits} - shown
        return True

    def held_after_error(self, stage: str, given: Ranges, ways: list[Way]) -> Ranges:
        """A wrong number may be a rounded one too, unless it is whole like the right one."""
        dues = (tuple(self.dues(stage, way)) for way in ways)
        nearest = max(dues, key=lambda due: sum(map(bool, map(matched, given, due))))
        if stage == "weights":
            self.nearest = nearest
        return tuple(
            matched(own, due) or (own if own.value % 1 or due.value % 1 else exactly(own.value))
            for own, due in zip(given, nearest, strict=True)
        )

    def wrong_entries(self, dues: Ranges) -> list[int]:
        pairs = zip(self.given("weights") or (), dues, strict=False)
        return [k for k, (own, due) in enumerate(pairs) if not matched(own, due)]

    def written(self, stage: str) -> Sequence[Written | None] | None:
        answer = self.outcomes.answer
        if stage == "decision":
            decision = self.outcomes.decision
            return None if decision is None else [Written(decision, None)]
        if stage == "step_size":
            return [answer.step_size] if answer.step_size else None
        return answer.score if stage == "score" else answer.weights

    def given(self, stage: str, is_coarse: bool = False) -> Ranges | None:
        """What the student's numbers can stand for. An empty weight stands for the old one."""
        if (stage, is_coarse) not in self.givens:
            numbers, unit = self.written(stage), (COARSE if is_coarse else FINE) * self.rounds
            ranges = (
                rounded_from(number, unit) if number else self.start[k]
                for k, number in enumerate(numbers or ())
            )
            self.givens[stage, is_coarse] = tuple(ranges) or None
        return self.givens[stage, is_coarse]

    def fit(self, stage: str, way: Way, entries: int | None = None) -> Ranges | None:
        """What the student may go on with, if this way gives their numbers, or the first few."""
        given = self.given(stage, way.is_coarse) or ()
        if way.is_coarse and not all(map(is_short, filter(None, self.written(stage) or ()))):
            return None
        held = []
        for own, due in zip(given[:entries], self.dues(stage, way), strict=False):
            if not (match := matched(own, due)):
                return None
            held.append(match)
        return tuple(held) if way.slips or self.are_fractions_exact(stage) else None

    def are_fractions_exact(self, stage: str) -> bool:
        """Amid rounded numbers, a fraction comes from those, or else it is the key's own."""
        numbers = self.written(stage) or ()
        fractions = {k: n.value for k, n in enumerate(numbers) if n and n.places is None}
        if not (fractions and self.key and self.rounds) or stage == "decision" or self.faults:
            return True
        move, due = self.key.taken(), tuple(self.dues(stage, Way()))
        exact = np.ravel({"score": move.score, "step_size": move.size}.get(stage, move.weights))
        return all(
            min(abs(v - due[k].value), abs(v - exact[k])) < EXACT for k, v in fractions.items()
        )

    def values(self, stage: str) -> Numbers:
        return tuple([each.value for each in self.held[stage]])

    def dues(self, stage: str, way: Way) -> Iterator[Range]:
        """What this way gives from the numbers before, however those were carried."""
        if stage in ("decision", "step_size"):
            yield self.due_choice(stage, way)
            return
        if stage == "score":
            values = self.outcomes.score(way.slips)
        else:
            score, (decision,) = self.values("score"), self.held["decision"]
            values = self.outcomes.weights(way.slips, score, decision.value, self.size.value)
        if (key := (stage, bool(way.slips), way.is_coarse)) not in self.rooms:
            room = self.room_in_scores if stage == "score" else self.room_in_weights
            self.rooms[key] = list(room(way)) if self.rounds else [(0, 0)] * len(values)
        for value, (below, above) in zip(values, self.rooms[key], strict=True):
            yield Range(value, value - below, value + above)

    @property
    def size(self) -> Range:
        return self.held["step_size"][0] if self.outcomes.has_size else NOTHING

    def due_choice(self, stage: str, way: Way) -> Range:
        if stage == "step_size" and not self.held["decision"][0].value:
            return NOTHING
        score, part = self.held["score"], int(stage == "step_size")
        value = self.outcomes.choice(way.slips, self.values("score"))[part]
        if len(score) > 1 or not self.rounds:
            return Range(value, value, value)
        ends = [self.outcomes.choice(way.slips, (end,))[part] for end in score[0][1:]]
        due = Range(value, min(value, *ends), max(value, *ends))
        if way.slips and way.slips[0].key == "norm_weights":  # the one norm that can be rounded
            w = self.outcomes.turn.w
            room = max(leeway(zip(w, self.start, strict=True)))
            more = 2 * abs(value) * room / float(w @ w or 1)
            return due.widened(more, more)
        return due

    def room_in_scores(self, way: Way) -> Iterator[Room]:
        x = [*self.outcomes.turn.x[:2].tolist(), 1]
        for row in (self.start[k : k + 3] for k in range(0, len(self.start), 3)):
            if way.slips:  # a slip may pair the weights with other entries of x, or change a sign
                most = spread((max(map(abs, x)), w) for w in row)
                yield most, most
            else:
                yield leeway(zip(x, row, strict=True))

    def room_in_weights(self, way: Way) -> Iterator[Room]:
        turn = self.outcomes.turn
        pulls = [0.0] * turn.w.size if self.outcomes.is_many else (turn.y * turn.x).tolist()
        # A rate such as 2/3 has no box, and may be rounded first. That leaves two places behind it.
        has_two_places = not all(map(is_short, self.outcomes.answer.numbers))
        rate = self.outcomes.rate_error(COARSE if way.is_coarse else FINE)
        rate *= way.is_coarse or has_two_places
        for old, pull in zip(self.start, pulls, strict=True):
            if way.slips:
                pull = max(map(abs, pulls))
                below = above = spread([(SLIP_GAIN, old), (pull, self.size)])
            else:
                below, above = leeway([(1, old), (pull, self.size)])
            more = rate * (abs(old.value) + abs(pull) * (1 + bool(way.slips)))
            yield below + more, above + more
