"""Finds the smallest set of habits and single errors that explains all of a student's steps."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from marginlab.cache import cached_property
from marginlab.homework.habits import STAGES, Habit, habits_in
from marginlab.homework.marking import Answer
from marginlab.homework.outcomes import Numbers, Outcomes, Work
from marginlab.homework.problems import Workable
from marginlab.homework.rounding import FINE, Range, exactly
from marginlab.homework.step_check import Ranges, StepCheck, Way, ways_of
from marginlab.homework.suspects import Suspects, charged

ROUNDS = 3  # of choosing habits; each can bring to light what the one before had hidden
WORK_OF_A_STEP = 5  # for each habit that it is checked with


@dataclass(frozen=True)
class Diagnosis:
    habits: tuple[Habit, ...]
    steps: list[StepCheck]

    @cached_property
    def faults(self) -> list[set[str | None]]:
        return [
            {fault.habit.name if fault.habit else None for fault in step.faults} | step.gaps
            for step in self.steps
        ]

    @cached_property
    def unexplained(self) -> int:
        return sum(len(step.unexplained) for step in self.steps)

    def showings(self, habit: Habit) -> int:
        return sum(habit.name in faults for faults in self.faults)

    def lapses(self, habit: Habit) -> int:
        return sum(step.lapses.count(habit) for step in self.steps)

    @cached_property
    def size(self) -> tuple[int, int, int]:
        """Fewer marks lost is better, then fewer slips, then more of them with a name."""
        return len(charged(self.faults)), len(self.habits) + self.unexplained, self.unexplained


class Search:
    """Over consecutive steps of one problem. `carried` are the student's weights before them."""

    def __init__(
        self, problem: Workable, answers: Sequence[Answer], first: int = 0, carried: Numbers = ()
    ) -> None:
        self.turns, self.answers = problem.turns[first : first + len(answers)], answers
        self.known = habits_in(problem)
        self.keys = [tuple(map(exactly, turn.w.ravel().tolist())) for turn in self.turns]
        self.start = tuple(map(towards, carried, self.keys[0])) or self.keys[0]
        self.rounds = any(number.places for answer in answers for number in answer.numbers)
        self.rounds |= any(each.high - each.low > 1e-9 for each in self.start)
        self.outcomes: dict[tuple[int, Numbers], Outcomes] = {}
        self.work = Work()

    def best(self) -> Diagnosis:
        tried = [latest := self.supposing(())]
        for _ in range(ROUNDS):
            if not (latest.unexplained or len(latest.habits) > 1) or not self.work.is_left:
                break
            habits = Suspects(latest.steps, latest.habits, self.known, self.work).chosen()
            if any(each.habits == habits for each in tried):
                break
            tried.append(latest := self.supposing(habits))
        return min(tried, key=lambda each: each.size)

    def supposing(self, habits: tuple[Habit, ...]) -> Diagnosis:
        ways = {stage: ways_of(stage, habits) for stage in STAGES}
        steps, own, others = list[StepCheck](), [self.start], list[Ranges]()
        for t, answer in enumerate(self.answers):
            is_clean = not any(step.faults or step.gaps for step in steps)
            steps.append(step := self.checked(t, own, [*others, self.keys[t]], ways, is_clean))
            if not answer.leaves_weights:
                own, others = [], []
            own = [*own[:1], step.held["weights"]]
            others += self.other_results(step, ways["weights"])
        self.work.done += WORK_OF_A_STEP * len(steps) * len(habits)
        return Diagnosis(habits, steps)

    def checked(
        self,
        t: int,
        own: list[Ranges],
        others: list[Ranges],
        ways: dict[str, list[Way]],
        is_clean: bool,
    ) -> StepCheck:
        """From the student's own weights, unless only other weights explain the whole step."""
        checks = []
        for start in dict.fromkeys([*own, *others]):
            key = self.turns[t] if is_clean else None
            step = StepCheck(self.outcomes_from(t, start), start, self.rounds, key)
            if step.run(ways, gives_up=start not in own):
                return step
            checks += [step] * (start in own)
        return min(checks, key=lambda each: len(each.unexplained))

    def outcomes_from(self, t: int, start: Ranges) -> Outcomes:
        turn, values = self.turns[t], tuple(each.value for each in start)
        if (t, values) not in self.outcomes:
            own = (
                turn
                if start == self.keys[t]
                else replace(turn, w=np.array(values).reshape(turn.w.shape))
            )
            self.outcomes[t, values] = Outcomes(own, self.answers[t], self.work)
        return self.outcomes[t, values]

    def other_results(self, step: StepCheck, ways: list[Way]) -> Iterator[Ranges]:
        """What the student may have had in mind, where the weights are miscopied or left out."""
        unit = FINE * self.rounds
        if step.nearest:
            yield tuple(each.widened(unit, unit) for each in step.nearest)
        if step.outcomes.answer.weights is None:
            for way in ways[1:]:
                yield tuple(each.widened(unit, unit) for each in step.dues("weights", way))
            yield step.start


def towards(value: float, right: Range) -> Range:
    """A weight that was accepted earlier, which may be a rounding of the right one."""
    nearest = min(max(right.value, value - FINE), value + FINE)
    return Range(value, min(value, nearest), max(value, nearest))
