"""How a run is trained, and the conventions on which courses differ."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from learners import Choice, Flag, InputError, Learner, Number, Whole
from learners.geometry import Bools, Floats
from learners.options import MAX_CLASSES, MAX_STEPS, TIES
from learners.params import Configurable, Param
from learners.training import numbers, random_seed
from marginlab.data.own import plain_name
from marginlab.data.points import spelling, subscripted

Rows = tuple[tuple[float, ...], ...]
SLIDERS = ("w1", "w2", "b")
FROM_ZERO: dict[str, Any] = {**dict.fromkeys(SLIDERS, 0.0), "initial": (), "class_names": ()}


def starting_weight(symbol: str, **only_if: tuple[object, ...]) -> Number:
    return Number(0.0, symbol=symbol, low=-1e6, high=1e6, slider=(-5, 5), step=0.1, only_if=only_if)


class WeightRows(Param[Rows]):
    """Bias last. In a link, `1_0_2_-1` is one row, and `~` starts the next class's."""

    def check(self, value: Any) -> Rows:
        rows = numbers(self.name, value)
        if rows.size and (rows.ndim != 2 or len(rows) > MAX_CLASSES):
            raise self.refuse(value, f"up to {MAX_CLASSES} rows of numbers")
        return tuple(map(tuple, (rows + 0.0).tolist())) if rows.size else ()

    def parse(self, text: str) -> Rows:
        return self.check([row.split("_") for row in text.split("~") if row])

    def format(self, value: Rows) -> str:
        return "~".join("_".join(repr(cell).removesuffix(".0") for cell in row) for row in value)


class ClassNames(Param[tuple[str, ...]]):
    """In a link, `sports~politics~tech`."""

    def check(self, value: Any) -> tuple[str, ...]:
        is_list = isinstance(value, list | tuple) and len(value) <= MAX_CLASSES
        names = tuple(map(plain_name, value)) if is_list else ("",)
        are_distinct = len(set(map(spelling, names))) == len(names) != 1
        if not are_distinct or not all(names) or "~" in "".join(names):
            raise self.refuse(value, f"2 to {MAX_CLASSES} different names, without ~")
        return names

    def parse(self, text: str) -> tuple[str, ...]:
        return self.check(text.split("~") if text else [])

    def format(self, value: tuple[str, ...]) -> str:
        return "~".join(value)


@dataclass(frozen=True)
class Convention:
    """How a course writes a run down.

    - `labels`: `signs` is ±1 with ηyx; `zero_one` and `difference` are 0/1 and ±1 with η(t − o)x.
    - `bias_form`: b `last` or `first`; or last as a `threshold` θ = −b, whose input is −1.
    """

    labels: str = "signs"
    bias_form: str = "last"
    has_targets: bool = False  # A logistic rule is written with t = 0 or 1, and p = σ(score).

    @property
    def gain(self) -> int:
        """The size of t − o on a mistake, by which η is multiplied."""
        return 2 if self.labels == "difference" else 1

    @property
    def bias_name(self) -> str:
        return {"last": "b", "first": "w₀", "threshold": "θ"}[self.bias_form]

    def trained(self, learner: Learner) -> Learner:
        """As `train` gets it: η(t − o)x with labels of ±1 is a step of 2η."""
        return learner if self.gain == 1 else learner.replace(eta=self.gain * learner.values["eta"])

    def labelled(self, signs: Floats) -> Floats:
        """Labels of ±1 as the course writes them."""
        return np.maximum(signs, 0.0) if self.labels == "zero_one" or self.has_targets else signs

    def weight_names(self, dimension: int, has_bias: bool) -> list[str]:
        """In the course's order."""
        names, bias = [*subscripted("w", dimension)], [self.bias_name] * has_bias
        return bias + names if self.bias_form == "first" else names + bias

    def written(self, vectors: Floats, axis: int = -1) -> Floats:
        """
        >>> Convention(bias_form="threshold").written(np.array([1.0, 2, 3])).tolist()
        [1.0, 2.0, -3.0]
        """
        if self.bias_form == "first":
            return np.roll(vectors, 1, axis)
        if self.bias_form == "last":
            return vectors
        negated = vectors.swapaxes(axis, -1).copy()
        negated[..., -1] = 0.0 - negated[..., -1]
        return negated.swapaxes(axis, -1)

    def read(self, vectors: Floats) -> Floats:
        """The inverse of `written`."""
        return np.roll(vectors, -1, -1) if self.bias_form == "first" else self.written(vectors)


PLAIN = Convention()


class Training(Configurable):
    """The options of `train`, as the app offers them."""

    passes = Whole(
        3, low=1, high=MAX_STEPS, ends="[]", slider=(1, 100), only_if={"until_clean": (False,)}
    )
    until_clean = Flag(False)
    shuffle = Flag(True)
    order = random_seed(0, shuffle=(True,))
    bias = Flag(True)
    learn_bias = Flag(True, only_if={"bias": (True,)})
    tie = Choice("positive", TIES)
    labels = Choice("signs", ("signs", "zero_one", "difference"))
    bias_form = Choice("last", ("last", "first", "threshold"), only_if={"bias": (True,)})
    w1 = starting_weight("w₁")
    w2 = starting_weight("w₂")
    b = starting_weight("b", bias=(True,))
    initial = WeightRows(())  # in place of those three, for any shape
    class_names = ClassNames(())  # of its rows, for a multi-class learner; a tie goes to the first

    def params_for(self, learners: Sequence[Learner], dimension: int = 2) -> list[Param[Any]]:
        """The settings that make a difference to at least one of these learners."""
        trained = [learner for learner in learners if not learner.is_solver]
        starting = [learner for learner in trained if learner.takes_initial]
        slides = not self.initial and any(not learner.is_multiclass for learner in starting)
        matters = {
            **dict.fromkeys(["shuffle", "order"], any(each.is_online for each in trained)),
            **dict.fromkeys(["learn_bias", "bias_form", "initial"], bool(starting)),
            **{"w1": slides, "w2": slides and dimension > 1, "b": slides},
            "tie": any(not learner.is_multiclass for learner in trained),
            "labels": any(has_delta_form(each) or is_logistic(each) for each in trained),
        }
        return [param for param in self.active_params if matters.get(param.name, bool(trained))]

    def convention(self, learner: Learner) -> Convention:
        has_bias = self.bias and learner.takes_initial
        labels = self.labels if has_delta_form(learner) else "signs"
        has_targets = self.labels == "zero_one" and is_logistic(learner)
        return Convention(labels, self.bias_form if has_bias else "last", has_targets)

    def start(self, learner: Learner, dimension: int, classes: int) -> Floats:
        """A row of weights, or one for each class. Raises `InputError` if `initial` cannot be."""
        shape = (classes if learner.is_multiclass else 1, dimension + 1)
        rows = np.array(self.initial) if self.initial else np.zeros(shape)
        if not self.initial and not learner.is_multiclass:
            rows[0, :-1][:2], rows[0, -1] = (self.w1, self.w2)[:dimension], self.b
        if rows.shape != shape:
            given, wanted = (f"{height} × {width}" for height, width in (rows.shape, shape))
            message = f"the starting weights are {given}, but this run needs {wanted}"
            raise InputError(message, "start_shape", given=given, wanted=wanted)
        if not self.bias:
            rows[:, -1] = 0
        return rows

    def starting_from(self, rows: Floats, names: Sequence[str] = ()) -> dict[str, Any]:
        """The values that give this start. Where the three sliders can hold it, they do."""
        if rows.shape == (1, 3):
            return FROM_ZERO | dict(zip(SLIDERS, rows[0].tolist(), strict=True))
        # Rows of zeros still say how many classes there are.
        is_telling = rows.any() or len(rows) > 1
        return FROM_ZERO | {"initial": rows if is_telling else (), "class_names": tuple(names)}

    def options(self, learner: Learner, dimension: int = 2, classes: int = 2) -> dict[str, Any]:
        """The keywords for `train`, leaving out those that this learner has no use for."""
        if learner.is_solver:
            return {}
        options = {
            "passes": None if self.until_clean else self.passes,
            "shuffle": self.shuffle,
            "seed": self.order,
            "bias": self.bias,
            "tie": self.tie,
        }
        if not learner.takes_initial:
            return options
        rows = tuple(map(tuple, self.start(learner, dimension, classes).tolist()))
        held = {"learn_bias": False} if self.bias and not self.learn_bias else {}
        return options | held | {"initial": rows if learner.is_multiclass else rows[0]}


def outputs(y: Floats, updated: Bools) -> Floats:
    """The o of η(t − o)x, as ±1. Where a tie counts as a mistake, it is the wrong label."""
    return np.where(updated, -y, y)


def has_delta_form(learner: Learner) -> bool:
    """Whether its rule can be written η(t − o)x. A subclass with no key may have any rule."""
    return learner.has_delta_form and bool(learner.own_key())


def is_logistic(learner: Learner) -> bool:
    return learner.is_logistic and bool(learner.own_key())
