"""From the labels and columns that a user has, to the numbers that a learner takes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from learners.errors import InputError
from learners.geometry import Floats
from learners.options import MAX_CLASSES

Names = tuple[Any, ...]


def label_array(y: ArrayLike) -> Any:
    """A data frame's one column counts as a list."""
    try:
        labels = np.asarray(y)
    except ValueError as error:
        raise InputError(f"the labels y must be a list, one for each point: {error}") from None
    return labels[:, 0] if hasattr(y, "columns") and labels.shape[1] == 1 else labels


def label_names(y: ArrayLike, is_multiclass: bool = False) -> Names:
    """In the order of their classes. Empty if they are the learner's own numbers, or unusable.

    >>> label_names(["spam", "ham", "spam"]), label_names([0, 1]), label_names([-1, 1])
    (('ham', 'spam'), (0, 1), ())
    """
    labels = label_array(y)
    is_numeric = labels.dtype.kind in "iuf"
    if labels.ndim != 1 or (is_numeric and (is_multiclass or (abs(labels) == 1).all())):
        return ()
    try:
        names = tuple(np.unique(labels).tolist())
        is_missing = any(name != name for name in names)
    except TypeError:
        is_missing = True
    if is_missing:
        raise InputError("the labels y must all be given, and of one kind; some are missing or NaN")
    if not is_numeric and not 2 <= len(names) <= (MAX_CLASSES if is_multiclass else 2):
        wanted = f"2 to {MAX_CLASSES}" if is_multiclass else "two"
        hint = "; for more, use a learner from MULTICLASS" * (len(names) > 2 and not is_multiclass)
        if names != (True,):  # which counts as 1
            raise InputError(f"y must hold {wanted} different labels, not {len(names)}{hint}")
    return names if len(names) == 2 or (is_multiclass and len(names) > 2) else ()


def numbered(y: ArrayLike, names: Names, is_multiclass: bool = False) -> Any:
    """±1, or 0 … K − 1, by the order of `names`. Without names, the labels are as they were."""
    labels = label_array(y)
    if not names:
        return labels
    numbers = np.full(labels.shape, np.nan)
    for k, name in enumerate(names):
        numbers[labels == name] = k if is_multiclass else 2 * k - 1
    if len(others := labels[np.isnan(numbers)]):
        raise InputError(f"the labels must be {names}, as in training, not {others.tolist()[0]!r}")
    return numbers


def column_names(X: ArrayLike) -> tuple[str, ...]:
    """Those of a data frame, if they are words."""
    names = tuple(getattr(X, "columns", ()))
    return names if all(isinstance(name, str) for name in names) else ()


def frame_values(X: Any, wanted: tuple[str, ...] = ()) -> Floats | Any:
    """A data frame's numbers, with its columns in the wanted order. Anything else stays."""
    if not (names := column_names(X)) or len(set(names)) < len(names):
        return X
    for name in (name for name in wanted if name not in names):
        raise InputError(f"X lacks the column {name!r}, which the learner was trained on")
    columns = []
    for name in wanted or names:
        try:
            columns.append(np.asarray(X[name], dtype=float))
        except (TypeError, ValueError):
            raise InputError(f"the column {name!r} of X must hold only numbers") from None
    return np.column_stack(columns)
