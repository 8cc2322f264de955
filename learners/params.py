"""Declared parameters. Validation, links, sliders and sweeps all follow from one declaration."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from numbers import Real
from typing import Any, ClassVar, Generic, Self, TypeVar, overload

import numpy as np

from learners.errors import InputError

T = TypeVar("T")

EXACT_WHOLE = 2**53  # beyond this a float skips whole numbers
DECADE = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)  # round numbers, about evenly spaced on a log scale


@dataclass(eq=False)
class Param(Generic[T]):
    """A setting of a `Configurable`. It matters only while every `only_if` condition holds."""

    default: T
    _: KW_ONLY
    symbol: str = ""
    only_if: Mapping[str, tuple[object, ...]] = field(default_factory=dict)
    name: str = field(default="", init=False)

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type) -> T: ...
    def __get__(self, instance: object, owner: type) -> Self | T:
        return self if instance is None else self.default

    def check(self, value: Any) -> T:
        """Return the value in its plain Python type, or raise `InputError`."""
        raise NotImplementedError

    def parse(self, text: str) -> T:
        return self.check(text.strip().lower())

    def format(self, value: T) -> str:
        return str(value)

    def refuse(self, value: object, allowed: str) -> InputError:
        return InputError(f"{self.name} must be {allowed}, not {value!r}")


@dataclass(eq=False)
class Quantity(Param[T]):
    """Valid from `low` to `high`, brackets as in `ends`. `slider` is the range worth exploring.

    `extra` values are valid too, and get a slider stop: 0 on a log scale, or infinity.
    """

    _: KW_ONLY
    slider: tuple[float, float]
    low: float = 0
    high: float = math.inf
    ends: str = "()"
    step: float | None = None  # None is a log scale
    extra: tuple[float, ...] = ()

    def parse(self, text: str) -> T:
        try:
            number = float(text)
        except ValueError:
            raise self.refuse(text, "a number") from None
        return self.check(number)

    def in_range(self, value: Any) -> float:
        if isinstance(value, bool) or not isinstance(value, Real):
            raise self.refuse(value, "a number")
        try:
            number = float(value)
        except OverflowError:
            raise self.too_large() from None
        above = number >= self.low if self.ends[0] == "[" else number > self.low
        below = number <= self.high if self.ends[1] == "]" else number < self.high
        if not (above and below) and number not in self.extra:
            raise self.refuse(value, f"in {self.interval}")
        return number

    def too_large(self) -> InputError:
        return InputError(f"{self.name} is too large to compute with")

    @property
    def interval(self) -> str:
        return f"{self.ends[0]}{self.low:.10g}, {self.high:.10g}{self.ends[1]}"

    def stops(self) -> list[T]:
        """The values a slider offers, in order."""
        first, last = self.slider
        if self.step is None:
            powers = range(math.floor(math.log10(first)), math.ceil(math.log10(last)) + 1)
            values = [float(f"{digits}e{power}") for power in powers for digits in DECADE]
        else:
            count = round((last - first) / self.step)
            values = [round(first + k * self.step, 10) for k in range(count + 1)]
        offered = {value for value in values if first <= value <= last} | set(self.extra)
        return [self.check(value) for value in sorted(offered) if self.can_hold(value)]

    def can_hold(self, value: float) -> bool:
        return True


class Number(Quantity[float]):
    def check(self, value: Any) -> float:
        return self.in_range(value)

    def format(self, value: float) -> str:
        return repr(value).removesuffix(".0")


class Whole(Quantity[int]):
    def check(self, value: Any) -> int:
        number = self.in_range(value)
        if number > EXACT_WHOLE:
            raise self.too_large()
        if not self.can_hold(number):
            raise self.refuse(value, "a whole number")
        return int(number)

    def can_hold(self, value: float) -> bool:
        return float(value).is_integer()


@dataclass(eq=False)
class Choice(Param[str]):
    options: tuple[str, ...]

    def check(self, value: Any) -> str:
        if value not in self.options:
            raise self.refuse(value, "one of " + ", ".join(self.options))
        return str(value)


class Flag(Param[bool]):
    def check(self, value: Any) -> bool:
        if not isinstance(value, int | np.bool_) or value not in (0, 1):
            raise self.refuse(value, "True or False")
        return bool(value)

    def parse(self, text: str) -> bool:
        spellings = {"1": True, "true": True, "0": False, "false": False}
        return self.check(spellings.get(text.strip().lower(), text))

    def format(self, value: bool) -> str:
        return str(int(value))


class Configurable:
    """Takes its `Param` attributes as checked keywords, and compares by their values."""

    params: ClassVar[dict[str, Param[Any]]] = {}

    def __init_subclass__(cls) -> None:
        attributes = {name: item for base in cls.__mro__[::-1] for name, item in vars(base).items()}
        cls.params = {name: item for name, item in attributes.items() if isinstance(item, Param)}

    def __init__(self, **values: Any) -> None:
        for name in values.keys() - self.params.keys():
            known = ", ".join(self.params) or "none"
            raise InputError(f"{type(self).__name__} has no parameter {name!r}; it takes {known}")
        for name, param in self.params.items():
            setattr(self, name, param.check(values.get(name, param.default)))

    @property
    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.params}

    @property
    def changed(self) -> dict[str, Any]:
        """The values that differ from their defaults."""
        return {k: value for k, value in self.values.items() if value != self.params[k].default}

    @property
    def active_params(self) -> list[Param[Any]]:
        """The parameters that have an effect, given the others."""
        return [
            param
            for param in self.params.values()
            if all(getattr(self, name) in wanted for name, wanted in param.only_if.items())
        ]

    def replace(self, **values: Any) -> Self:
        return type(self)(**self.values | values)

    def __eq__(self, other: object) -> bool:
        return other is self or (type(other) is type(self) and other.values == self.values)

    def __hash__(self) -> int:
        return hash((type(self), *map(self.__getattribute__, self.params)))

    def __repr__(self) -> str:
        arguments = ", ".join(f"{name}={value!r}" for name, value in self.values.items())
        return f"{type(self).__name__}({arguments})"
