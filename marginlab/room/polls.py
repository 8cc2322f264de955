"""One question to a room, and its answers. An answer is only ever a short list of numbers."""

from dataclasses import dataclass, field
from typing import Any, Self

from marginlab.shows.lecture_types import Press, Slide

MOST_DEVICES, MOST_ROUNDS, FARTHEST = 1500, 5, 1e30
Answer = list[float]  # a choice from 0; two points of a line; or two features and a label


class Closed(Exception):
    """The question takes no more answers."""


class Full(Exception):
    """The question has as many answers as a room has devices."""


@dataclass
class Poll:
    kind: str  # vote, draw or gather
    headline: str
    question: str
    choices: list[str]  # or the names of two features and two classes
    limits: list[float]
    rounds: list[dict[str, Answer]] = field(default_factory=lambda: [{}])  # by device
    dropped: list[str] = field(default_factory=list)
    right: int = -1  # It is known only once it has been shown.
    isOpen: bool = True
    serial: int = 0  # A phone's answer holds only for as long as this stays.

    @classmethod
    def of(cls, slide: Slide, press: Press) -> Self:
        plane = press.get("gathering")
        names = plane["axes"] + plane["classes"] if plane else press["choices"]
        limits = plane["limits"] if plane else []
        return cls(press["asks"], slide["headline"], press["say"], names, limits)

    @classmethod
    def restored(cls, record: Any) -> Self:
        poll = cls(**record)
        poll.rounds = [{k: poll.checked(v) for k, v in each.items()} for each in poll.rounds]
        return poll

    def asks_the_same(self, other: Self) -> bool:
        """Mending a word in a choice does not throw its votes away."""
        mine, theirs = ((p.kind, len(p.choices), p.limits) for p in (self, other))
        return mine == theirs

    def checked(self, answer: Any) -> Answer:
        """It raises `ValueError` for anything but the numbers that this kind takes."""
        are_numbers = isinstance(answer, list) and all(
            type(each) in (int, float) and abs(each) <= FARTHEST for each in answer
        )
        match self.kind, answer if are_numbers else None, self.limits:
            case "vote", [int(choice)], _ if 0 <= choice < len(self.choices):
                return [choice]
            case "draw", [a, b, c, d], _ if (a, b) != (c, d):
                return [a, b, c, d]
            case "gather", [a, b, -1 | 1 as y], [left, right, bottom, top] if (
                left <= a <= right and bottom <= b <= top
            ):
                return [a, b, int(y)]
        raise ValueError(self.kind)

    def take(self, device: str, serial: int, answer: Any) -> None:
        answer, answers = self.checked(answer), self.rounds[-1]
        if serial == self.serial and answers.get(device) == answer:
            return  # A phone that has slept through the reveal asks whether it was counted.
        if not self.isOpen or serial != self.serial:
            raise Closed
        if device not in answers and len(answers) >= MOST_DEVICES:
            raise Full
        answers[device] = answer

    def reopen(self, keeps_answers: bool) -> None:
        kept = [each for each in self.rounds if each][1 - MOST_ROUNDS :] if keeps_answers else []
        self.rounds, self.dropped, self.isOpen = [*kept, {}], [], True
        self.serial += 1

    @property
    def counted(self) -> list[list[Answer]]:
        """Sorted, so that their order tells nothing of who gave them."""
        dropped = set(self.dropped)
        return [sorted(v for k, v in each.items() if k not in dropped) for each in self.rounds]
