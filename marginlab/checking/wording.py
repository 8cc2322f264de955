"""A difference in words and arithmetic."""

import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from learners import Trace
from learners.linear import NO_STEP
from learners.workings import PLACEHOLDER
from marginlab.checking.judging import Difference
from marginlab.checking.rules import Rule
from marginlab.homework.notation import bracketed
from marginlab.homework.slips import VARIANTS
from marginlab.text import Catalogue

SWITCHES = ("tie", "labels", "bias_form", "bias", "learn_bias", "initial")
NEARLY = 1e-3  # of the weights


def figures(values: ArrayLike, digits: int = 5) -> str:
    """
    >>> figures([[1, -0.5], [1 / 3, -0.0]]), figures(2)
    ('((1, −0.5), (0.33333, 0))', '2')
    """
    array = np.asarray(values, dtype=float)
    if array.ndim:
        return bracketed([figures(each, digits) for each in array])
    return f"{float(array) + 0:.{digits}g}".replace("-", "−")


def digits_for(found: Difference) -> int:
    """Enough to tell the two results apart."""
    assert found.right.weights is not None
    pair = found.theirs[found.step], found.right.weights[found.step]
    return next((k for k in range(5, 13) if figures(pair[0], k) != figures(pair[1], k)), 5)


def arithmetic(trace: Trace, step: int, digits: int) -> Iterator[str]:
    """The learner's own rows for this step, with its numbers in them."""
    workings = trace.workings
    assert workings is not None

    def value(found: re.Match[str]) -> Any:
        name, index = found.groups()
        known = (
            workings.values[name][step - 1] if name in workings.values else workings.constants[name]
        )
        return np.ravel(known)[int(index)] if index else known

    def filled(found: re.Match[str]) -> str:
        written, line = figures(value(found), digits), found.string
        is_operand = (
            re.search(r"[·−+/] ?$", line[: found.start()]) or line[found.end() :][:1] in "²⁴·"
        )
        is_signed = written[0] == "−" and found.end() < len(line)
        return f"({written})" if is_operand and is_signed else written

    skipped = "stays" if trace.updated[step - 1] else "moves"
    for line in workings.lines:
        ran = not any(np.isnan(value(each)).any() for each in PLACEHOLDER.finditer(line.text))
        if ran and line.when != skipped and line != NO_STEP:
            sides = line.text.split(" = ")
            numbered = (
                PLACEHOLDER.sub(filled, side + " " * ("·" in side)).strip() for side in sides
            )
            yield " = ".join(
                new.replace("·", "×") if new != old else old
                for old, new in zip(sides, numbered, strict=True)
            )


def right_arithmetic(found: Difference, rule: Rule) -> list[str]:
    """Only the result, where the step may have begun from other weights than the student's."""
    assert found.right.weights is not None
    is_plain = found.is_first and not rule.slip
    if is_plain and (explained := rule.run(found.case, found.seen.passes, explain=True)):
        return list(arithmetic(explained, found.step, digits_for(found)))
    return [f"w′ = {figures(found.right.weights[found.step], digits_for(found))}"]


def own_arithmetic(found: Difference) -> str:
    (before, after), digits = found.theirs[found.step - 1 : found.step + 1], digits_for(found)
    sums = f"{figures(before, digits)} + {figures(after - before, digits)} = " * found.is_first
    return f"w′ = {sums}{figures(after, digits)}"


def changes(right: Rule, cause: Rule) -> dict[str, Any]:
    """The options that would turn the one into the other."""
    switches = {name: getattr(cause.training, name) for name in SWITCHES}
    changed = {k: value for k, value in switches.items() if value != getattr(right.training, k)}
    if type(cause.learner) is type(right.learner):
        known = right.learner.values
        changed |= {k: value for k, value in cause.learner.values.items() if value != known[k]}
    if len(changed.get("initial", ())) == 1:
        changed["initial"] = changed["initial"][0]
    return changed


def cause_in_words(
    right: Rule, cause: Rule, text: Catalogue, selecting: Callable[[dict[str, Any]], str]
) -> str:
    """`selecting` says how the reader chooses these options."""
    sentences, changed = [], changes(right, cause)
    if cause.slip and cause.slip != right.slip:
        sentences.append(text(f"cause.{cause.slip.key}"))
        if cause.slip.key in VARIANTS:
            sentences.append(selecting({"variant": cause.slip.key}))
    if type(cause.learner) is not type(right.learner):
        names = {"theirs": text.learner(cause.learner), "right": text.learner(right.learner)}
        sentences.append(text("check.other_learner", **names))
    if changed:
        clauses = [
            text.first(f"check.convention.{name}_{value}".lower(), f"check.convention.{name}")
            or f"{name} = {value}"
            for name, value in changed.items()
        ]
        key = "check.also" if sentences else "check.convention.only"
        sentences.append(text(key, clauses=text("check.and").join(clauses), how=selecting(changed)))
    return " ".join(sentences)


def unknown_in_words(found: Difference, text: Catalogue) -> str:
    assert found.right.weights is not None
    right = found.right.weights[found.step]
    gap = abs(found.theirs[found.step] - right).max()
    nearly = f" {text('check.nearly', gap=f'{gap:.1g}')}" * bool(gap < NEARLY * abs(right).max())
    return text("check.unknown") + nearly
