"""What a student's code asks for and gives back, going by the names that students use."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from learners.geometry import Floats
from marginlab.checking.watching import Fault, Uncallable

MOST_NUMBERS = 5
# What `check` can hand over, and the other names that it goes by.
ALIASES = {
    "passes": "epochs n_epochs num_epochs max_epochs epoch n_passes num_passes max_passes T n_iter "
    "n_iters num_iter num_iters max_iter max_iters iters iterations n_iterations num_iterations "
    "max_iterations",
    "eta": "lr learning_rate rate eta0 step_size",
    "alpha": "lam lambda_ lmbda lamb reg L",
    "C": "c",
    "t": "step",
    "features": "n_features num_features dim d n size n_dim input_dim input_size n_inputs",
    "classes": "n_classes num_classes K k",
    "shuffle": "",
}
MEANINGS = {alias: name for name, others in ALIASES.items() for alias in [name, *others.split()]}
WEIGHTS = ("w", "W", "w_", "weights", "weights_", "coef_", "theta", "weight", "mu", "mu_")
BIASES = ("b", "b_", "bias", "bias_", "intercept_", "theta_0", "theta0", "w0")


def parameters_of(code: Callable[..., Any]) -> list[inspect.Parameter]:
    try:
        every = inspect.signature(code).parameters.values()
    except (TypeError, ValueError):
        return []
    return [each for each in every if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]


def meaning_of(name: str) -> str:
    return MEANINGS.get(name, name)


def handed(parameters: Iterable[inspect.Parameter], values: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords for a call."""
    keywords = {}
    for each in parameters:
        meaning, is_needed = meaning_of(each.name), each.default is each.empty
        if meaning in values and (is_needed or meaning != "features"):
            keywords[each.name] = values[meaning]
        elif is_needed:
            raise Uncallable(
                f"check does not know what to pass as {each.name!r}; give it a default, or name it "
                f"as one of: {', '.join(values)}"
            )
    return keywords


def attribute_of(thing: object, names: Iterable[str]) -> str | None:
    return next((name for name in names if not callable(getattr(thing, name, len))), None)


def numbers_written(code: object, most: int = MOST_NUMBERS) -> list[float]:
    """Its attributes, defaults and literals, which may be parameters or a count of passes."""
    found: list[object] = []
    if isinstance(code, partial):
        found, code = list(code.keywords.values()), code.func
    functions = [code]
    if not inspect.isroutine(code):
        members = {
            **vars(code if isinstance(code, type) else type(code)),
            **getattr(code, "__dict__", {}),
        }
        found, functions = [*found, *members.values()], list(members.values())
    for function in filter(inspect.isfunction, functions):
        found += [each.default for each in parameters_of(function)] + [*function.__code__.co_consts]
        with suppress(ValueError):  # a name that is not bound yet
            outer = inspect.getclosurevars(function)
            found += [*outer.nonlocals.values(), *outer.globals.values()]
    numbers = (each for each in found if isinstance(each, int | float) and each > 0)
    return list(dict.fromkeys(each for each in numbers if each is not True))[:most]


def joined(result: Any, shape: tuple[int, ...]) -> Any:
    """The weights in a pair such as (w, b), (b, w) or (w, mistakes)."""
    if not isinstance(result, tuple | list) or len(result) < 2:
        return result
    first, second = result[:2]
    if np.ndim(first) == len(shape) - 1 < np.ndim(second):
        return np.concatenate([np.expand_dims(first, -1), second], axis=-1)
    if np.ndim(first) < len(shape):
        return result
    rows = int(np.prod(shape[:-1]))
    if np.size(first) + rows == np.prod(shape) and np.size(second) == rows:
        is_turned = np.ndim(first) == 2 and len(first) != rows  # as for X @ W + b
        features = np.reshape(np.transpose(first) if is_turned else first, (rows, -1))
        return np.column_stack([features, np.ravel(second)]).reshape(shape)
    return first


def weights_in(result: Any, shape: tuple[int, ...], squeezing: bool = False) -> Any:
    """Raises a `Fault` unless they are finite and of this shape. Their precision is kept."""
    if result is None:
        raise Fault("nothing")
    try:
        weights: Floats = np.array(joined(result, shape))
        weights = weights if weights.dtype.kind == "f" else weights.astype(float)
    except (TypeError, ValueError):
        raise Fault("not_numbers", value=repr(result)[:60]) from None
    if squeezing and weights.squeeze().shape == np.empty(shape).squeeze().shape:
        weights = weights.reshape(shape)
    if weights.shape != shape:
        raise Fault("shape", given=str(weights.shape), wanted=str(shape))
    if not np.isfinite(weights).all():
        raise Fault("not_finite")
    return weights
