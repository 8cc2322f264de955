"""What `check` returns: true or false, plain text, and in a notebook a picture."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Any

from learners import Learner
from learners.geometry import Floats
from marginlab.checking.forms import convention_of
from marginlab.checking.judging import Breakdown, Difference, attempt
from marginlab.checking.picture import show_of_difference
from marginlab.checking.rules import Case, Rule
from marginlab.checking.watching import Place, Watch, source_at
from marginlab.checking.wording import (
    cause_in_words,
    digits_for,
    figures,
    own_arithmetic,
    right_arithmetic,
    unknown_in_words,
)
from marginlab.player.embed import in_cell
from marginlab.shows.runs import settings_of
from marginlab.text import Catalogue
from marginlab.text.markup import rendered

MOST_LINES, MOST_POINTS = 10, 6


@dataclass(frozen=True, repr=False)
class Report:
    """False in an `assert` if the code failed. Printing it gives the whole of it."""

    passed: bool
    opening: str
    case: str = ""  # the lines of a small example, or of an adapter
    ending: str = ""
    _: KW_ONLY
    step: int | None = None  # the first that differs or fails, from 1
    cause: str | None = None  # a sentence; none if it is not known
    slip: str | None = None  # the name of the slip or fault, or "convention"
    difference: Difference | None = None
    words: Catalogue | None = None
    place: Place | None = None  # of a fault

    @property
    def text(self) -> str:
        return "\n\n".join(filter(None, (self.opening, self.case, self.ending)))

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        show = self.difference and self.words and show_of_difference(self.difference, self.words)
        return rendered("notebook-cell.html", report=self.text, **in_cell(show) if show else {})


def titled(learner: Learner, text: Catalogue) -> str:
    settings = settings_of(learner, text)
    return text.learner(learner) + f" ({settings})" * bool(settings)


def indented(*lines: str) -> list[str]:
    return [f"    {line}" for line in lines]


def case_lines(rule: Rule, case: Case, step: int, text: Catalogue) -> list[str]:
    labels = case.y if rule.learner.is_multiclass else convention_of(rule).labelled(case.y)
    shown = list(enumerate(zip(case.X, labels, strict=True), start=1))
    shown = shown if rule.learner.judges_all_points else shown[:step]
    points = [f"{t}: x = {figures(x, 12)}, y = {figures(y)}" for t, (x, y) in shown]
    points = points if len(points) <= MOST_POINTS else ["…", *points[-MOST_POINTS:]]
    return [text("check.case", start=figures(rule.start(case), 12)), *indented(*points)]


def place_in_words(place: Place, text: Catalogue) -> str:
    return text("check.place", file=Path(place[0]).name, line=str(place[1]))


def noted_lines(notes: list[tuple[Place, dict[str, Floats]]], digits: int) -> Iterator[str]:
    """The student's own lines, each with the numbers that it came to."""
    telling = [each for each in notes if each[1] or not source_at(each[0]).startswith("for ")]
    for place, changed in telling[-MOST_LINES:]:
        values = ", ".join(f"{name} = {figures(value, digits)}" for name, value in changed.items())
        if line := f"{source_at(place)}{'   → ' * bool(values)}{values}".strip():
            yield line


def as_keywords(options: dict[str, Any]) -> str:
    return ", ".join(f"{name}={value!r}".replace("'", '"') for name, value in options.items())


def difference_report(found: Difference, rule: Rule, name: str, text: Catalogue) -> Report:
    step, digits, watch = found.step, digits_for(found), Watch(noting=True)
    is_stepwise = found.seen.after == "step" and rule.learner.is_online
    whole = rule.learner.judges_all_points or found.case.passes > 1 or not is_stepwise
    attempt(found.witness, rule, found.case if whole else found.case.cut(step), watch)
    is_last = not (is_stepwise and whole) or step == found.right.steps

    names = {"code": name, "learner": titled(rule.learner, text), "step": step}
    slip, passes = name_of(found.cause, rule), -(-step // len(found.case.y))
    opening = "unlike" if slip == "convention" else "differs" if found.is_first else "differs_by"
    lines = case_lines(rule, found.case, step, text)
    lines += [text("check.passes", count=passes)] * (passes > 1) + [
        "",
        text("check.right", step=step),
    ]
    own = noted_lines(watch.notes if is_last else [], digits)
    lines += [*indented(*right_arithmetic(found, rule)), f"{text('check.yours')}:"]
    lines += [*indented(*own, own_arithmetic(found))]

    def selecting(options: dict[str, Any]) -> str:
        return text("check.keywords", options=as_keywords(options))

    cause = cause_in_words(rule, found.cause, text, selecting) if found.cause else None
    ending = [text("check.program")] * (found.seen.after == "end" and not cause)
    ending.append(cause or unknown_in_words(found, text))
    parts = text(f"check.{opening}", **names), "\n".join(lines), "\n".join(ending)
    return Report(False, *parts, step=step, cause=cause, slip=slip, difference=found, words=text)


def name_of(cause: Rule | None, right: Rule) -> str | None:
    if cause is None:
        return None
    if type(cause.learner) is not type(right.learner):
        return "other_learner"
    return cause.slip.key if cause.slip and cause.slip != right.slip else "convention"


def breakdown_report(found: Breakdown, rule: Rule, name: str, text: Catalogue) -> Report:
    fault = found.fault
    if fault.key == "not_finite":  # once more, to see which line first made one
        again = attempt(found.witness, rule, found.case, Watch(noting=True))
        fault = again if isinstance(again, type(fault)) else fault
    cause = text(f"check.fault.{fault.key}", **fault.values)
    step = fault.step if fault.step > 1 or len(found.case.y) == 1 else len(found.case.y)
    lines = case_lines(rule, found.case, step, text)
    if fault.place:
        lines += ["", place_in_words(fault.place, text), *indented(source_at(fault.place))]
    parts = text("check.fails", code=name, step=fault.step), "\n".join(lines), cause
    return Report(False, *parts, step=fault.step, cause=cause, slip=fault.key, place=fault.place)
