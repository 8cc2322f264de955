"""A loss against the textbook's, and its gradient against finite differences."""

from collections.abc import Callable, Iterator
from itertools import permutations, product
from typing import Any

import numpy as np

from learners import InputError, Learner
from learners.geometry import Floats
from marginlab.checking.calling import arrays_in, needed
from marginlab.checking.report import Report
from marginlab.checking.watching import Fault, Watch
from marginlab.checking.wording import figures
from marginlab.text import Catalogue

POINTS, WIDTH, CASES, NUDGE = 7, 3, 12, 1e-6
Way = tuple[tuple[str, ...], bool]  # the part of each parameter, and whether the labels are 0/1
Case = tuple[Floats, Floats, Floats]  # w with the bias last, X and y


def cases() -> Iterator[Case]:
    random = np.random.RandomState(0)
    for _ in range(CASES):
        y = random.permutation(np.resize([1.0, -1], POINTS))
        yield random.randn(WIDTH + 1), random.randn(POINTS, WIDTH), y


def ways_for(function: Any) -> Iterator[Way]:
    """Any further parameters are taken for the penalty's strength."""
    count = len(needed(function))
    for parts, is_bits in product(("wXy", "wbXy"), (False, True)):
        if len(parts) <= count <= len(parts) + 1:
            orders = permutations([*parts, *["strength"] * (count - len(parts))])
            yield from ((order, is_bits) for order in orders)


def called(function: Any, way: Way, case: Case, strength: float) -> list[Floats]:
    (parts, is_bits), (w, X, y) = way, case
    known = {"w": w[:-1].copy(), "b": float(w[-1]), "X": X.copy(), "strength": strength}
    known["y"] = np.maximum(y, 0) if is_bits else y.copy()
    with Watch().running():
        returned = function(*(known[part] for part in parts[: len(needed(function))]))
    return [array for _, array in arrays_in(returned)]


def textbook(learner: Learner, way: Way, case: Case) -> Floats:
    """Its mean and its sum. A squared loss is written with a half, or without."""
    w, X, y = case
    scores, shape = X @ w[:-1] + w[-1] * ("b" in way[0]), learner.loss.shape
    if shape == "squared":
        each = ((np.maximum(y, 0) if way[1] else y) - scores) ** 2
        return np.outer([each.mean(), each.sum()], [0.5, 1]).ravel()
    short = learner.band.positive - y * scores
    each = np.logaddexp(0, short) if shape == "logistic" else np.maximum(0, short)
    return np.array([each.mean(), each.sum()])


def slopes(value: Callable[[Floats], float], w: Floats) -> Floats:
    nudges = NUDGE * np.eye(len(w))
    return np.array([(value(w + each) - value(w - each)) / (2 * NUDGE) for each in nudges])


def check_gradient(loss: Any, gradient: Any, learner: Learner, text: Catalogue) -> Report:
    """One function may be both, if it returns the loss and then the gradient."""
    if learner.is_multiclass or learner.is_gaussian or not (callable(loss) and callable(gradient)):
        raise InputError(text("check.gradient.takes"))
    values: dict[Way, Floats] = {}
    for way in ways_for(loss):
        try:
            values[way] = np.array([called(loss, way, case, 0)[0].item() for case in cases()])
        except (Fault, IndexError, ValueError):
            continue
        wanted = np.array([textbook(learner, way, case) for case in cases()])
        if np.isclose(values[way][:, None], wanted, rtol=1e-4).all(axis=0).any():
            return gradient_report(loss, gradient, way, text)
    if not values:
        return failed(text("check.gradient.uncallable"), "uncallable")
    way, (w, X, y) = next(iter(values)), next(cases())
    numbers = {
        "theirs": figures(values[way][0]),
        "right": figures(textbook(learner, way, (w, X, y))[0]),
    }
    return failed(text("check.gradient.loss", learner=text.learner(learner), **numbers), "loss")


def gradient_report(loss: Any, gradient: Any, way: Way, text: Catalogue) -> Report:
    size = WIDTH + ("b" in way[0])
    for strength, (w, X, y) in product((0, 0.25), cases()):

        def value(at: Floats, X: Floats = X, y: Floats = y, strength: float = strength) -> float:
            return float(called(loss, way, (at, X, y), strength)[0].item())

        try:
            wanted = slopes(value, w)[:size]
            arrays = called(gradient, way, (w, X, y), strength)[gradient is loss :]
        except Fault as fault:
            return failed(text(f"check.fault.{fault.key}", **fault.values), fault.key)
        theirs = np.concatenate([np.empty(0), *sorted(arrays, key=lambda each: -each.size)])
        if theirs.size != size:
            return failed(text("check.fault.shape", given=theirs.shape, wanted=(size,)), "shape")
        if not np.allclose(theirs, wanted, rtol=1e-4, atol=1e-6):
            numbers = {"w": figures(w[:size]), "theirs": figures(theirs), "right": figures(wanted)}
            slip = "penalty" if strength else slip_between(theirs, wanted)
            cause = text(f"check.gradient.{slip}")
            return failed(
                f"{text('check.gradient.differs', **numbers)} {cause}", f"gradient_{slip}"
            )
    return Report(True, text("check.gradient.passed", count=2 * CASES))


def slip_between(theirs: Floats, wanted: Floats) -> str:
    factors = {"sign": (-1,), "mean": (POINTS, 1 / POINTS), "half": (2, 0.5)}
    alike = (k for k in factors for by in factors[k] if np.allclose(theirs, by * wanted, atol=1e-5))
    return next(alike, "unknown")


def failed(words: str, slip: str) -> Report:
    return Report(False, words, cause=words, slip=slip)
