"""Chooses the fewest habits that would explain what is wrong in a student's steps."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from itertools import combinations

from marginlab.homework.habits import ROUNDS_TOO_FAR, Habit
from marginlab.homework.outcomes import Work
from marginlab.homework.step_check import StepCheck, Way, ways_of

MOST_SUSPECTS, MOST_HABITS, FEW_PLACES = 5, 3, 6

Place = tuple[int, str]  # a step, and a stage of it
Habits = tuple[Habit, ...]


def charged(steps: Sequence[Collection[Hashable]]) -> set[int]:
    """The steps that lose their mark, given the habits that each shows, and None for an error.

    An error costs its step. A habit costs the first of its steps that still has a mark to lose.

    >>> charged([{"sign", None}, {"sign"}, set(), {"sign"}])
    {0, 1}
    """
    lost = {t for t, faults in enumerate(steps) if None in faults}
    habits = Counter(habit for faults in steps for habit in faults if habit is not None)
    for habit in sorted(habits, key=lambda each: (habits[each], str(each))):
        lost.update([t for t, faults in enumerate(steps) if habit in faults and t not in lost][:1])
    return lost


class Suspects:
    """`steps` were checked with the `supposed` habits. Both those and `known` are by likelihood."""

    def __init__(
        self, steps: Sequence[StepCheck], supposed: Habits, known: Sequence[Habit], work: Work
    ) -> None:
        self.steps, self.supposed, self.known, self.work = steps, supposed, known, work
        # Each place that is not right, with the habits that have been blamed for it.
        self.blamed: dict[Place, Habits] = {
            (t, stage): tuple(f.habit for f in step.faults if f.stage == stage and f.habit)
            for t, step in enumerate(steps)
            for stage in dict.fromkeys(fault.stage for fault in step.faults)
        }

    def chosen(self) -> Habits:
        # Rounding too far blurs every later number, so it is supposed before anything else is.
        is_coarse = not self.work.done and all(step.is_coarse for step in self.steps)
        if is_coarse and any(self.explains((ROUNDS_TOO_FAR,), place) for place in self.blamed):
            return (ROUNDS_TOO_FAR,)
        found = self.strongest(self.found())
        choices = (
            {suspect: found[suspect] for suspect in some}
            for count in range(MOST_HABITS + 1)
            for some in combinations(found, count)
        )
        return self.in_order(habit for suspect in min(choices, key=self.size) for habit in suspect)

    def in_order(self, habits: Iterable[Habit]) -> Habits:
        return tuple(sorted(set(habits), key=self.known.index))

    def size(self, choice: dict[Habits, set[Place]]) -> tuple[int, int, int]:
        """The marks that would be lost, the slips, and the places that would stay unexplained."""
        faults, left = [step.gaps for step in self.steps], 0
        for place in self.blamed:
            suspect = next((each for each, places in choice.items() if place in places), ())
            faults[place[0]] |= {habit.name for habit in suspect} or {None}
            left += not suspect
        return len(charged(faults)), len(set[Habit]().union(*choice)) + left, left

    def fits(self, place: Place, way: Way, entries: int | None = None) -> bool:
        self.work.done += 1
        return bool(self.steps[place[0]].fit(place[1], way, entries))

    def explains(self, habits: Habits, place: Place) -> bool:
        """Whether it does so with all of them at once."""
        ways = ways_of(place[1], self.in_order(habits))
        whole = (way for way in ways if len(way.habits) + way.is_coarse == len(habits))
        return any(self.fits(place, way) for way in whole)

    def found(self) -> dict[Habits, set[Place]]:
        """Each habit, or pair of them, with the places whose numbers it gives."""
        found, unfound = defaultdict[Habits, set[Place]](set), list[Place]()
        for place, blamed in self.blamed.items():
            # A step with an error has lost its mark. Amid many errors, its rest is passed over.
            is_lost = len(self.blamed) > FEW_PLACES and any(t == place[0] for t, _ in unfound)
            looks = self.work.is_left and not is_lost
            suspects = [*filter(None, [blamed]), *(self.singles_at(place) if looks else ())]
            unfound += [place] * (looks and not suspects)
            for suspect in suspects:
                found[suspect].add(place)
        for place in (place for place in unfound if place[1] == "weights"):
            if not any(place in places for places in found.values()):
                for pair in self.pairs_at(place):
                    found[pair] |= {p for p in self.blamed if self.explains(pair, p)}
        return found

    def singles_at(self, place: Place) -> Iterator[Habits]:
        stage = place[1]
        slips = {slip for habit in self.known for slip in habit.slips.get(stage, ())}
        fitting = {slip for slip in slips if self.fits(place, Way((slip,)))}
        yield from ((h,) for h in self.known if not fitting.isdisjoint(h.slips.get(stage, ())))
        if self.fits(place, Way(is_coarse=True)):
            yield (ROUNDS_TOO_FAR,)
        elif ROUNDS_TOO_FAR in self.supposed and not fitting and not self.blamed[place]:
            pairs = ((habit, ROUNDS_TOO_FAR) for habit in self.known if stage in habit.slips)
            yield from (pair for pair in pairs if self.explains(pair, place))

    def pairs_at(self, place: Place) -> Iterator[Habits]:
        """A second slip, on top of a supposed one or of one that gives w₁ and w₂ but not b."""
        singles = [habit for habit in self.known if list(habit.slips) == ["weights"]]
        first = next((habit for habit in self.supposed if "weights" in habit.slips), None)
        if not first and self.work.is_left and not self.fits(place, Way(), entries=2):
            ways = ((habit, Way((habit.slips["weights"][0],))) for habit in singles)
            first = next((habit for habit, way in ways if self.fits(place, way, entries=2)), None)
        for habit in singles:
            looks = habit is not first and self.work.is_left
            if first and looks and self.explains((first, habit), place):
                yield self.in_order((first, habit))

    def strongest(self, found: dict[Habits, set[Place]]) -> dict[Habits, set[Place]]:
        """Without those that explain no more than a likelier one does."""
        lapses = {suspect: self.lapses(suspect) for suspect in found}

        def rank(suspect: Habits) -> tuple[int, ...]:
            order = map(self.known.index, suspect)
            return -len(found[suspect]), len(suspect), len(lapses[suspect]), *order

        kept: dict[Habits, set[Place]] = {}
        for suspect in sorted(found, key=rank):
            places, is_sweeping = found[suspect], suspect[0].is_sweeping
            if "decision" in lapses[suspect] or (is_sweeping and len(places) < 2):
                continue
            if not any(places <= more and len(suspect) >= len(k) for k, more in kept.items()):
                kept[suspect] = places
        return dict(list(kept.items())[:MOST_SUSPECTS])

    def lapses(self, suspect: Habits) -> list[str]:
        """The stages at which the student is right where this habit would have shown."""
        return [
            stage
            for t, step in enumerate(self.steps)
            for stage, slips in suspect[0].slips.items()
            if step.given(stage) and (t, stage) not in self.blamed
            if not any(self.fits((t, stage), Way((slip,))) for slip in slips)
        ]
