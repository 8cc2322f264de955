"""A student's answer to one step, and what can be wrong with it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from math import nan
from typing import Any

from marginlab.experiment.training import Convention
from marginlab.homework.written import Written, is_empty, written_in
from marginlab.text import Catalogue

WEIGHTS = ("w1", "w2", "b")
CLASSES = "ABC"


@dataclass(frozen=True)
class Answer:
    """A part is None where it is missing, or cannot be read."""

    score: tuple[Written, ...] | None  # one, or one for each class
    decision: int | None  # whether it updates, or the class that it predicts
    step_size: Written | None  # where the rule has to compute it
    # These are (w1, w2, b) after the step, class by class. One that is left empty stays as it was.
    weights: tuple[Written | None, ...] | None
    lacking: tuple[str, ...] = ()  # the boxes that should hold a number, and do not

    @property
    def numbers(self) -> Iterator[Written]:
        return filter(None, [*(self.score or ()), self.step_size, *(self.weights or ())])

    @property
    def leaves_weights(self) -> bool:
        return self.weights is not None and not any(self.weights)

    def weights_after(self, before: Iterable[float]) -> tuple[float, ...]:
        pairs = zip(self.weights or (), before, strict=True)
        return tuple(number.value if number else old for number, old in pairs)


@dataclass(frozen=True)
class Slip:
    where: str  # under `practice.where` in the catalogue
    why: str  # under `cause` if a usual slip gives the student's numbers; otherwise the hint
    values: dict[str, str] = field(default_factory=dict)
    hint: str = ""  # under `practice.why`
    habit: str = ""  # the name under which it costs one mark, however often it is made
    is_likely: bool = True  # False if it shows only once, and other steps are free of it

    def written(self, text: Catalogue) -> str:
        return f"**{text(f'practice.where.{self.where}')}** {self.advice(text)}"

    def advice(self, text: Catalogue) -> str:
        cause = cause_of(self.why, text)
        hint = self.hint and text(f"practice.why.{self.hint}", **self.values)
        return f"{cause if self.is_likely else text('remark.perhaps', cause=cause)} {hint}".strip()


def cause_of(why: str, text: Catalogue) -> str:
    """A few causes are worded for a program, and have other words for work by hand."""
    return text.first(f"by_hand.{why}", f"cause.{why}")


def weight_order(bias_form: str) -> tuple[str, ...]:
    return ("b", "w1", "w2") if bias_form == "first" else WEIGHTS


def number_in(entry: str) -> float:
    """NaN if it is none."""
    return number.value if (number := written_in(entry)) else nan


def answer_in(boxes: Mapping[str, Any], convention: Convention) -> Answer:
    """From typed text. Only `updates` and `prediction` are already a choice, or None."""
    is_many = "prediction" in boxes
    rows = [f"_{name}" for name in CLASSES] if is_many else [""]
    scores, weights = [f"score{row}" for row in rows], [w + row for row in rows for w in WEIGHTS]
    names = [*scores, *["step_size"] * ("step_size" in boxes), *weights]
    numbers = {name: written_in(boxes[name]) for name in names}
    empty = {name for name in names if is_empty(boxes[name])}
    decision = boxes["prediction" if is_many else "updates"]

    is_begun = decision is not None or len(empty) < len(names)
    is_still = decision is False or ((size := numbers.get("step_size")) and not size.value)
    may_stay = is_begun if is_many else bool(is_still) or not empty.issuperset(weights)
    optional = {*weights * may_stay, *["step_size"] * (decision is False)} & empty
    lacking = tuple(name for name in names if not numbers[name] and name not in optional)
    if convention.bias_form == "threshold":
        numbers |= {name: -bias for name in weights[2::3] if (bias := numbers[name])}

    def part(names: list[str]) -> Any:
        return None if set(names) & set(lacking) else tuple(numbers[name] for name in names)

    size = Written(0.0) if "step_size" in optional else numbers.get("step_size")
    return Answer(part(scores), decision, size, part(weights), lacking)
