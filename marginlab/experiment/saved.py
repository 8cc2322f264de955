"""An experiment as a small JSON file, and back. `docs/programmer/formats.md` describes the format.

Every value is written, defaults too, so that a file means the same in every later release.
"""

import json
from collections.abc import Mapping
from hashlib import sha256
from math import inf
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from learners import EVERY_LEARNER, InputError
from learners.params import Configurable, Quantity
from learners.training import checked_samples, numbers
from marginlab.data import SOURCES
from marginlab.data.own import Own
from marginlab.data.points import Points
from marginlab.data.preparation import Preparation
from marginlab.experiment import Experiment, Training

FORMAT = "marginlab-experiment"
VERSION = 3
MAX_BYTES = 20 * 2**20
SECTIONS = ("format", "version", "learners", "data", "preparation", "training")
JSON_NAMES: dict[type, str] = {dict: "an object", list: "a list", str: "text"}

T = TypeVar("T")
Part = TypeVar("Part", bound=Configurable)


def to_json(experiment: Experiment) -> str:
    """
    >>> from_json(to_json(Experiment()).encode()) == Experiment()
    True
    """
    source = experiment.source
    sections = {
        "format": FORMAT,
        "version": VERSION,
        "learners": [{"key": each.key} | written(each) for each in experiment.learners],
        "data": {"key": source.key} | written(source),
        "preparation": written(experiment.preparation),
        "training": written(experiment.training),
    }
    # One line for each section; indenting would give every coordinate a line of its own.
    lines = [f'  "{k}": {json.dumps(value, ensure_ascii=False)}' for k, value in sections.items()]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def file_stem(experiment: Experiment) -> str:
    """It is made of stable keys, so that it is safe on any file system."""
    return "-".join([*(learner.key for learner in experiment.learners), experiment.source.key])


def file_name(experiment: Experiment) -> str:
    """A snippet loads the file by this name, so other points must give another."""
    digest = sha256(to_json(experiment).encode()).hexdigest()[:6]
    is_own = isinstance(experiment.source, Own)
    return "-".join([file_stem(experiment), *[digest] * is_own, "experiment.json"])


def written(part: Configurable) -> dict[str, Any]:
    def plain(value: object) -> object:
        if isinstance(value, Points):
            names = {"features": value.features, "classes": value.classes}
            table = names | {"X": value.X.tolist(), "y": value.y.astype(int).tolist()}
            return table | ({"held_out": plain(value.held_out)} if value.held_out else {})
        return "inf" if value == inf else value  # JSON has no infinity

    return {name: plain(value) for name, value in part.values.items()}


def load(path: str | PathLike[str]) -> Experiment:
    """The experiment in a saved file."""
    with Path(path).open("rb") as file:
        return from_json(file.read(MAX_BYTES + 1))


def from_json(content: bytes) -> Experiment:
    """Raises `InputError` with the reason if the file is damaged, or from a newer release."""
    document = versioned(content, FORMAT, VERSION)
    try:
        return experiment_in(document)
    except (InputError, TypeError, OverflowError) as error:
        raise damaged(str(error)) from None


def versioned(content: bytes, kind: str, known: int) -> dict[str, Any]:
    """A document in the format `kind`, of a version up to `known`."""
    document = parsed(content)
    if not isinstance(document, dict) or document.get("format") != kind:
        raise InputError("this file is not a saved Margin Lab experiment", "saved_foreign")
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise damaged("version must be a whole number from 1")
    if version > known:
        raise InputError(
            f"this file has format version {version}, and this release reads up to {known}; "
            "update Margin Lab",
            "saved_newer",
            version=version,
            known=known,
        )
    return document


def parsed(content: bytes) -> object:
    if len(content) > MAX_BYTES:
        raise too_large()
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        raise damaged(f"it is not valid JSON ({error})") from None


def too_large() -> InputError:
    limit = MAX_BYTES // 2**20
    return InputError(f"a saved experiment is at most {limit} MB", "saved_large", size=limit)


def damaged(reason: str) -> InputError:
    reason = reason[:200]  # it may quote the file
    return InputError(f"this file is damaged: {reason}", "saved_damaged", reason=reason)


def experiment_in(document: dict[str, Any]) -> Experiment:
    for name in document.keys() - SECTIONS:
        raise InputError(f"there is no section called {name!r}")
    return Experiment(
        tuple(
            keyed(EVERY_LEARNER, entry, "learner") for entry in field(document, "learners", list)
        ),
        keyed(SOURCES, field(document, "data", dict), "data"),
        part_of(Preparation, field(document, "preparation", dict)),
        part_of(Training, field(document, "training", dict)),
    )


def field(table: Mapping[str, Any], name: str, kind: type[T]) -> T:
    if not isinstance(value := table.get(name), kind):
        raise InputError(f"{name} is missing, or is not {JSON_NAMES[kind]}")
    return value


def keyed(kinds: Mapping[str, type[Part]], entry: object, what: str) -> Part:
    if not isinstance(entry, dict):
        raise InputError(f"each {what} must be an object")
    if (key := field(entry, "key", str)) not in kinds:
        raise InputError(f"there is no {what} called {key!r}")
    return part_of(kinds[key], {name: value for name, value in entry.items() if name != "key"})


def part_of(kind: type[Part], values: dict[str, Any]) -> Part:
    def read(name: str, value: Any) -> object:
        param = kind.params.get(name)
        if param and isinstance(param.default, Points):
            return points_in(field(values, name, dict))
        return inf if isinstance(param, Quantity) and value == "inf" else value

    return kind(**{name: read(name, value) for name, value in values.items()})


def points_in(table: dict[str, Any]) -> Points:
    rows, labels = field(table, "X", list), field(table, "y", list)
    features, classes = names_in(table, "features", 1), names_in(table, "classes", 2)
    if rows or labels:
        X, y = checked_samples(rows, labels, len(classes) if len(classes) > 2 else None)
    else:  # an empty sheet is worth saving too
        X, y = numbers("X", rows).reshape(0, len(features)), numbers("y", labels)
    if X.shape[1] != len(features):
        raise InputError(f"features has {len(features)} names, but X has {X.shape[1]} columns")
    if table.get("held_out") is None:
        return Points(X, y, features, classes)
    unseen = points_in(field(table, "held_out", dict) | {"held_out": None})
    return Points(X, y, features, classes, held_out=unseen or None)


def names_in(table: dict[str, Any], name: str, least: int) -> tuple[str, ...]:
    def is_text(item: object) -> bool:
        # JSON can spell half of a surrogate pair, which could not be written to any file.
        return isinstance(item, str) and not any("\ud800" <= each <= "\udfff" for each in item)

    names = field(table, name, list)
    if len(names) < least or not all(map(is_text, names)):
        raise InputError(f"{name} must be a list of names, at least {least}")
    return tuple(names)
