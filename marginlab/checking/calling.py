"""Ways to call code whose names say nothing: each parameter is given each part in turn."""

import copy
import inspect
import random
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from learners.geometry import Floats
from marginlab.checking.signatures import parameters_of

MOST_UNKNOWN = 4  # parameters beside the points
# For those that take a number. In the second row, the last may be a tolerance.
NUMBERS = ((0.25, 0.125, 0.0625, 0.03125), (0.25, 2.0**-40, 2.0**-41, 2.0**-42))
Parts = dict[str, str]  # by parameter
Outputs = dict[str, Floats]


@dataclass(frozen=True, eq=False)
class Calling:
    """A `count` limits the passes, and `w` and `b` start at 0. `x` is one point, and `X` all."""

    code: Any
    method: str  # empty for a function
    making: Parts
    parts: Parts
    labels: str
    width: int
    numbers: tuple[float, ...]
    as_lists: bool

    @property
    def roles(self) -> list[str]:
        return [*self.making.values(), *self.parts.values()]

    @property
    def is_stepwise(self) -> bool:
        return "x" in self.roles

    @property
    def given_numbers(self) -> tuple[float, ...]:
        return self.numbers[: self.roles.count("number")]

    def run(self, X: Floats, signs: Floats, count: int) -> tuple[Outputs, Any]:
        """Every array that it returns or keeps, and the object if there is one."""
        y = (np.maximum(signs, 0) if self.labels == "zero_one" else signs).astype(int)
        numbers, start = iter(self.numbers), np.zeros(self.width)
        known: dict[str, Any] = {"X": X.copy(), "y": y, "data": np.column_stack([X, y]), "w": start}
        known = {k: value.tolist() if self.as_lists else value for k, value in known.items()}
        known |= {"pairs": [*zip(known["X"], known["y"], strict=True)], "b": 0.0}
        known |= {"count": count, "width": self.width, "wider": self.width + 1}
        making, parts = (
            {name: next(numbers) if role == "number" else known.get(role) for name, role in each}
            for each in (self.making.items(), self.parts.items())
        )
        with seeded():
            thing = self.made(making)
            function = getattr(thing, self.method) if self.method else self.code
            returned = None if self.is_stepwise else function(**parts)
            for t, (x, label) in enumerate(known["pairs"] * count * self.is_stepwise, start=1):
                known |= {"x": copy.copy(x), "label": label, "step": t}
                parts |= {name: known[role] for name, role in self.parts.items() if role in known}
                known |= self.carried(function(**parts))
        kept = {role: known[role] for role in "wb" if role in self.roles}
        return dict(arrays_in({"": returned, **kept, **getattr(thing, "__dict__", {})})), thing

    def made(self, keywords: dict[str, Any]) -> Any:
        if not self.method:
            return None
        return self.code(**keywords) if isinstance(self.code, type) else copy.deepcopy(self.code)

    def carried(self, returned: Any) -> dict[str, Any]:
        """The weights that one step hands to the next."""
        found: dict[str, Any] = {}
        for _, each in arrays_in(returned):
            if each.size == self.width:
                found.setdefault("w", each.tolist() if self.as_lists else each)
            elif each.size == 1:
                found.setdefault("b", float(each[0]))
        return found


@contextmanager
def seeded() -> Iterator[None]:
    """A random start is then the same in every call. The caller's generators are put back."""
    states = random.getstate(), np.random.get_state()
    random.seed(0)
    np.random.seed(0)
    try:
        yield
    finally:
        random.setstate(states[0])
        np.random.set_state(states[1])


def arrays_in(value: Any, name: str = "", depth: int = 0) -> Iterator[tuple[str, Floats]]:
    """Flat, and named by where they were found."""
    if isinstance(value, int | float | list | tuple | np.ndarray | np.number) and value is not True:
        with suppress(TypeError, ValueError, OverflowError):
            yield name, np.array(value, dtype=float).ravel()
            return
    if isinstance(value, dict | list | tuple) and depth < 3 and len(value) < 50:
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from arrays_in(each, f"{name}.{key}".strip("."), depth + 1)


def needed(function: Any) -> list[str]:
    return [each.name for each in parameters_of(function) if each.default is each.empty]


def counts_in(function: Any) -> list[str]:
    """The parameters whose defaults could be a number of passes."""
    return [each.name for each in parameters_of(function) if type(each.default) is int]


def assignments(names: list[str], roles: tuple[str, ...]) -> Iterator[Parts]:
    """Only numbers come more than once."""
    for chosen in product(roles, repeat=len(names)) if len(names) <= MOST_UNKNOWN else ():
        if all(role == "number" or chosen.count(role) == 1 for role in chosen):
            yield dict(zip(names, chosen, strict=True))


def parts_for(names: list[str], is_method: bool) -> Iterator[Parts]:
    """The points and their labels stand side by side, in either order, or in one table."""
    pairs = [names[k : k + 2][::way] for way in (1, -1) for k in range(len(names) - 1)]
    whole = [dict(zip(pair, "Xy", strict=True)) for pair in pairs]
    whole += [{name: role} for name in names[:1] for role in ("data", "pairs")]
    for points in [*whole, *(dict(zip(pair, ("x", "label"), strict=True)) for pair in pairs)]:
        is_step = "x" in points.values()
        roles = ("w", "b", "number", "step") if is_step else ("number", "count", "w", "b")
        for rest in assignments([name for name in names if name not in points], roles):
            has_w = "w" in rest.values()
            if (has_w or "b" not in rest.values()) and (has_w or is_method or not is_step):
                yield points | rest


def entries_of(code: Any) -> list[tuple[str, Any, list[str]]]:
    """Each function that could learn, with the names that it needs."""
    if inspect.isroutine(code) or hasattr(code, "func"):
        return [("", code, needed(code))]
    methods = inspect.getmembers(code if isinstance(code, type) else type(code), inspect.isfunction)
    public = [(name, each, needed(each)[1:]) for name, each in methods if name[0] != "_"]
    # One that runs the whole of the training is judged first, and may call the others.
    return sorted(public, key=lambda entry: -len(entry[1].__code__.co_names))


def callings_of(code: Any) -> Iterator[Calling]:
    """The plainest first."""
    is_class = isinstance(code, type)
    makings = [*assignments(needed(code) * is_class, ("number", "count", "width", "wider"))]
    for width, as_lists in ((2, False), (3, False), (2, True), (3, True)):
        for method, function, names in entries_of(code):
            for parts, making in product(parts_for(names, bool(method)), makings):
                limited = [(making, parts)]
                if not {"count", "x"} & {*making.values(), *parts.values()}:
                    limited[:0] = [(making, parts | {k: "count"}) for k in counts_in(function)]
                    limited[:0] = [
                        (making | {k: "count"}, parts) for k in counts_in(code) * is_class
                    ]
                has_numbers = [*making.values(), *parts.values()].count("number") > 1
                for each, labels in product(limited, ("signs", "zero_one")):
                    for numbers in NUMBERS[: 1 + has_numbers]:
                        yield Calling(code, method, *each, labels, width, numbers, as_lists)
