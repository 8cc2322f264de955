"""The forms that a student's code can take, and the ways in which each might want to be called."""

import copy
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

import numpy as np

from learners import InputError, Learner, train
from learners.geometry import Floats, augment
from marginlab.checking.rules import Case, Rule
from marginlab.checking.signatures import (
    BIASES,
    WEIGHTS,
    attribute_of,
    handed,
    joined,
    meaning_of,
    numbers_written,
    parameters_of,
    weights_in,
)
from marginlab.checking.watching import Fault, Watch
from marginlab.checking.witnesses import DOUBLE, SINGLE, Sighting
from marginlab.experiment.training import Convention

MOST_PASSES = 1000
MEANS = ("mean", "average", "avg", "w_avg", "avg_w", "w_mean", "mean_w", "w_avg_", "avg_weights")
POCKETS = ("pocket", "best_w", "w_best", "w_pocket", "pocket_w", "best_weights")
KEPT = {"mean": MEANS, "pocket": POCKETS}
SETTINGS = ("passes", "eta", "alpha", "C", "classes", "margin", "r", "confidence")


@dataclass(frozen=True, eq=False)
class Form:
    code: Any
    values: dict[str, Any]  # that it may ask for by name
    as_lists: bool = False
    keeps_slot: bool = True  # whether, with no bias, vectors still have an entry for it
    is_turned: bool = False  # whether W has a column for each class

    def given(self, rule: Rule, weights: Floats) -> Any:
        written = np.array(self.out(rule, weights))
        written = written.T.copy() if self.is_turned else written
        return written.tolist() if self.as_lists else written

    def out(self, rule: Rule, vectors: Floats) -> Any:
        """A fresh copy, as the student's course writes it."""
        written = np.array(convention_of(rule).written(vectors))
        written = written if rule.training.bias or self.keeps_slot else written[..., :-1]
        return written.tolist() if self.as_lists else written

    def back(self, rule: Rule, case: Case, result: Any, squeezing: bool = False) -> Floats:
        *rows, width = rule.start(case).shape
        lacking = not (rule.training.bias or self.keeps_slot)
        shape = (*rows, width - lacking)
        weights = (
            weights_in(result, shape[::-1]).T
            if self.is_turned
            else weights_in(result, shape, squeezing)
        )
        padded = np.pad(weights, [(0, 0)] * len(rows) + [(0, int(lacking))])
        return convention_of(rule).read(padded)

    def labels(self, rule: Rule, case: Case) -> list[int]:
        y = case.y if rule.learner.is_multiclass else convention_of(rule).labelled(case.y)
        return list(map(int, y))

    def samples(self, rule: Rule, case: Case) -> Any:
        return self.out(rule, augment(case.X, rule.training.bias))

    def made(self, **more: Any) -> Any:
        """A fresh object."""
        if isinstance(self.code, type):
            return self.code(**handed(parameters_of(self.code), self.values | more))
        thing = copy.deepcopy(self.code)
        for name in getattr(thing, "__dict__", {}):
            if meaning_of(name) in more:
                setattr(thing, name, more[meaning_of(name)])
        return thing


def convention_of(rule: Rule) -> Convention:
    training = rule.training
    return Convention(training.labels, training.bias_form if training.bias else "last")


def seen_of(rows: list[Floats], after: Any = "step", passes: int | None = 1) -> Sighting:
    precision = SINGLE if any(row.dtype.itemsize < 8 for row in rows) else DOUBLE
    return Sighting(np.array(rows, dtype=float), after, passes, precision)


def split(weights: Any) -> tuple[Any, Any]:
    """w and b."""
    w, b = np.array(weights)[..., :-1].copy(), np.array(weights)[..., -1].copy()
    return (w.tolist(), b.tolist()) if isinstance(weights, list) else (w, b if b.ndim else float(b))


@dataclass(frozen=True, eq=False)
class UpdateFunction(Form):
    """`update(w, x, y)` or `update(w, b, x, y)`."""

    in_place: bool = False

    def seen(self, rule: Rule, case: Case, watch: Watch) -> Sighting:
        parameters, w, rows = parameters_of(self.code), rule.start(case), []
        names = [each.name for each in parameters]
        apart = len(names) > 3 and names[1] in BIASES
        samples = zip(self.samples(rule, case), self.labels(rule, case), strict=True)
        for t, (x, y) in enumerate(samples, start=1):
            given = self.given(rule, w)
            arguments = [*split(given), x[:-1], y] if apart else [given, x, y]
            if sorted(names[:3]) == ["w", "x", "y"]:
                arguments = [arguments["wxy".index(name)] for name in names[:3]]
            keywords = handed(parameters[len(arguments) :], self.values | {"t": t})
            watch.begin(t)
            result = self.code(*arguments, **keywords)
            rows.append(w := self.back(rule, case, given if self.in_place else result))
        return seen_of(rows)


@dataclass(frozen=True, eq=False)
class UpdateObject(Form):
    """An object with weights, and an `update(x, y)` that changes them."""

    def seen(self, rule: Rule, case: Case, watch: Watch) -> Sighting:
        thing, start, rows = self.made(), self.given(rule, rule.start(case)), []
        name, bias = attribute_of(thing, WEIGHTS), attribute_of(thing, BIASES)
        if not name and getattr(thing, "__dict__", None):
            raise Fault("no_weights", names=", ".join(WEIGHTS))
        name = name or "w"
        apart = bias and type(getattr(thing, bias)) is not bool and self.keeps_slot
        names = [name, str(bias)] if apart else [name]
        for each, value in zip(names, split(start) if apart else [start], strict=True):
            setattr(thing, each, value)
        samples = zip(self.samples(rule, case), self.labels(rule, case), strict=True)
        for t, (x, y) in enumerate(samples, start=1):
            keywords = handed(parameters_of(thing.update)[2:], self.values | {"t": t})
            watch.begin(t)
            thing.update(x[:-1] if apart else x, y, **keywords)
            kept = attribute_of(thing, KEPT.get(rule.learner.predicts_with, ()))
            parts = [getattr(thing, each) for each in ([kept] if kept else names)]
            rows.append(self.back(rule, case, tuple(parts) if parts[1:] else parts[0]))
        return seen_of(rows)


@dataclass(frozen=True, eq=False)
class OwnLearner(Form):
    """A subclass of one of ours, which `train` runs."""

    def seen(self, rule: Rule, case: Case, watch: Watch) -> Sighting:
        own, shape, steps = self.made(), rule.start(case).shape, []

        class Watched(type(own)):  # type: ignore[misc]
            def update(self, x: Floats, y: Any) -> Any:
                steps.append(y)
                watch.begin(len(steps))
                size = super().update(x.copy(), y)
                name = "W" if self.is_multiclass else "w"
                setattr(self, name, weights_in(getattr(self, name), shape).astype(float))
                return size if isinstance(size, int | float) else None

        own.__class__ = Watched
        trace = train(own, case.X, case.y, passes=case.passes, **rule.options(case))
        states = trace.iterates if trace.weights is None else trace.weights
        assert states is not None
        return seen_of(list(states[1:]), passes=case.passes)


@dataclass(frozen=True, eq=False)
class Program(Form):
    """A function of X and y that returns the final weights, or an object with `fit`."""

    adds_constant: bool = True  # to X, by itself
    counts: str = "passes"  # what its limit counts: passes, steps, or nothing if it has none
    passes: int | None = 1  # that it is taken to make, if it has no limit to set
    results: dict[Any, Any] = field(default_factory=dict)  # shared by the guesses at its passes

    def seen(self, rule: Rule, case: Case, watch: Watch) -> Sighting:
        way = case, self.as_lists, self.adds_constant, self.keeps_slot, self.counts
        key = *way, rule.training.labels, None if self.adds_constant else convention_of(rule)
        if watch.noting or key not in self.results:
            self.results[key] = self.result(rule, case)
        weights = self.back(rule, case, self.results[key], squeezing=True)
        return seen_of([weights], "end", case.passes if self.counts else self.passes)

    def result(self, rule: Rule, case: Case) -> Any:
        plain, labels = case.X.tolist() if self.as_lists else case.X.copy(), self.labels(rule, case)
        X = plain if self.adds_constant else self.samples(rule, case)
        y = labels if self.as_lists else np.array(labels)
        limit = case.passes * (len(y) if self.counts == "steps" else 1)
        schedule = {"passes": limit, "shuffle": False}
        thing = self.made(**schedule) if hasattr(self.code, "fit") else None
        function = self.code if thing is None else thing.fit
        result = function(X, y, **handed(parameters_of(function)[2:], self.values | schedule))
        names = (*KEPT.get(rule.learner.predicts_with, ()), *WEIGHTS)
        if thing is None or not (name := attribute_of(thing, names)):
            if result is thing is not None:
                raise Fault("no_weights", names=", ".join(WEIGHTS))
            return result
        weights, bias = getattr(thing, name), attribute_of(thing, BIASES)
        if not (bias and self.keeps_slot) or type(getattr(thing, bias)) is bool:
            return weights
        shape = rule.start(case).shape
        whole = joined((weights, getattr(thing, bias)), shape)
        # With a name of its own, the bias has no place that could be another course's.
        is_first = rule.training.bias and rule.training.bias_form == "first"
        return convention_of(rule).written(np.array(whole)) if is_first else whole


def has_limit(code: Any) -> bool:
    attributes = [] if isinstance(code, type) else getattr(code, "__dict__", [])
    return "passes" in [*names_in(code), *map(meaning_of, attributes)]


def is_program(code: Any) -> bool:
    if hasattr(code, "fit") or hasattr(code, "update"):
        return hasattr(code, "fit")
    parameters = parameters_of(code)
    if len(parameters) < 3:
        return len(parameters) == 2
    first, _, third = parameters[:3]
    is_setting = third.default is not third.empty or meaning_of(third.name) in SETTINGS
    return is_setting and first.name not in WEIGHTS


def names_in(code: Any) -> list[str]:
    """What its parameters mean, wherever `check` is the one to pass them."""
    methods = [getattr(code, name) for name in ("fit", "update") if hasattr(code, name)]
    functions = methods[:1] + [code] * (isinstance(code, type) or not methods)
    return [meaning_of(each.name) for function in functions for each in parameters_of(function)]


def is_learner(code: Any) -> bool:
    return issubclass(code if isinstance(code, type) else type(code), Learner)


def forms_of(code: Any, rule: Rule, values: dict[str, Any], passes: int | None) -> list[Any]:
    """Each way to call it, the likeliest first. `passes` are those of a program with no limit."""
    if is_learner(code):
        return [OwnLearner(code, values)]
    if not (callable(code) or hasattr(code, "fit") or hasattr(code, "update")):
        raise InputError(f"check takes a function, or a class with update or fit, not {code!r}")
    slots, turns = (
        [False] * (not rule.training.bias) + [True],
        [False] + [True] * rule.learner.is_multiclass,
    )
    names = ("as_lists", "keeps_slot", "is_turned")
    ways = [dict(zip(names, each, strict=True)) for each in product((False, True), slots, turns)]
    if not is_program(code) and hasattr(code, "update"):
        # Its size may count the bias, or not.
        sizes = [values | {"features": values["features"] + more} for more in (1, 0)]
        return [UpdateObject(code, size, **way) for way in ways for size in sizes]
    if not is_program(code):
        return [
            UpdateFunction(code, values, **way, in_place=it) for way in ways for it in (False, True)
        ]
    written = [each for each in numbers_written(code) if type(each) is int and each <= MOST_PASSES]
    guesses = [passes] if passes else dict.fromkeys([1, None, *sorted(written, reverse=True)])
    limits: list[dict[str, Any]] = [{"counts": "", "passes": guess} for guess in guesses]
    limits = [{}, {"counts": "steps"}] if has_limit(code) else limits
    program = Program(code, values)
    return [
        replace(program, **way, **limit, adds_constant=adds)
        for way, adds, limit in product(ways, (True, False), limits)
    ]
