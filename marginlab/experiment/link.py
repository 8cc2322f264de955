"""An experiment as the query of an address, and back.

A link names its learners and its data, and each value that differs from its default. With several
learners, `C.2` is the second one's C, and a plain `C` goes to all that have one.
"""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self, TypeVar
from urllib.parse import parse_qs, urlencode, urlsplit

from learners import EVERY_LEARNER, InputError
from learners.params import Configurable
from marginlab.data import SOURCES
from marginlab.data.preparation import Preparation
from marginlab.experiment import MAX_LEARNERS, Experiment, Training
from marginlab.experiment.page_settings import PAGE_KEYS

Query = dict[str, list[str]]
Part = TypeVar("Part", bound=Configurable)


@dataclass(frozen=True)
class Ignored:
    """A piece of a link that could not be used. `reason` is a key under `link` in the catalogue."""

    reason: str
    key: str
    value: str = ""


def part_query(part: Configurable, suffix: str = "") -> Query:
    texts = {name: part.params[name].format(value) for name, value in part.changed.items()}
    return {name + suffix: [text] for name, text in texts.items() if text}


def to_query(experiment: Experiment) -> Query:
    query = {"algo": [learner.key for learner in experiment.learners]}
    for slot, learner in enumerate(experiment.learners, start=1):
        query |= part_query(learner, f".{slot}" if len(experiment.learners) > 1 else "")
    query["data"] = [experiment.source.key]
    for part in (experiment.source, experiment.preparation, experiment.training):
        query |= part_query(part)
    return query


def query_string(query: Query) -> str:
    return urlencode(query, doseq=True)


def parse(link: str) -> Query:
    """The query of a whole link, or of the part after its question mark."""
    query = link.partition("#")[0].split("?", 1)[-1]
    is_bare_address = "=" not in query and ("/" in query or "?" not in link)
    return {} if is_bare_address else parse_qs(query, keep_blank_values=True)


def path_of(link: str) -> str:
    """The last part of a link's path; empty for the Playground or a bare query."""
    path = link.partition("#")[0].partition("?")[0]
    return "" if "=" in path else urlsplit(path).path.rstrip("/").rpartition("/")[2]


class LinkReader:
    """Reads the parts of a query, falling back to defaults and noting each time that it does."""

    def __init__(self, query: Query) -> None:
        self.query = query
        self.unread = set(query)
        self.ignored: list[Ignored] = []

    @classmethod
    def of(cls, link: str) -> Self:
        return cls(parse(link))

    def texts(self, key: str) -> Sequence[str]:
        self.unread.discard(key)
        return self.query.get(key, [])

    def choices(self, key: str, known: Mapping[str, Any]) -> list[str]:
        """The values of a key; the first known one stands in for a value that is not."""
        found = []
        for text in self.texts(key):
            name = text.strip().lower()
            if name not in known:
                self.ignored.append(Ignored("bad_value", key, text))
            found.append(name if name in known else next(iter(known)))
        return found or [next(iter(known))]

    def part(self, kind: type[Part], suffix: str = "") -> Part:
        values = {}
        for name, param in kind.params.items():
            for key in dict.fromkeys([name, name + suffix]):
                for text in self.texts(key)[-1:]:
                    try:
                        values[name] = param.parse(text)
                    except InputError:
                        self.ignored.append(Ignored("bad_value", key, text))
        return self.combined(kind, values)

    def combined(self, kind: type[Part], values: dict[str, Any]) -> Part:
        """Values that are each valid can still clash; keep those that do not."""
        try:
            return kind(**values)
        except InputError:
            part = kind()
        for name, value in values.items():
            try:
                part = part.replace(**{name: value})
            except InputError:
                self.ignored.append(Ignored("clash", name, kind.params[name].format(value)))
        return part

    def experiment(self, most: int = MAX_LEARNERS) -> Experiment:
        keys = self.choices("algo", EVERY_LEARNER)
        self.ignored += [Ignored("too_many", "algo", key) for key in keys[most:]]
        learners = tuple(
            self.part(EVERY_LEARNER[key], f".{slot}")
            for slot, key in enumerate(keys[:most], start=1)
        )
        source = self.part(SOURCES[self.choices("data", SOURCES)[-1]])
        return Experiment(learners, source, self.part(Preparation), self.part(Training))

    def finish(self) -> list[Ignored]:
        """Everything that was not used, each once."""
        unread = [Ignored("unused", key) for key in sorted(self.unread)]
        return list(dict.fromkeys(self.ignored + unread))


def read_link(link: str) -> tuple[Experiment, list[str]]:
    """The experiment, and the keys that mean nothing to it or to any page."""
    reader = LinkReader(parse(link))
    experiment = reader.experiment()
    for piece in reader.ignored:
        raise InputError(f"the link's {piece.key} cannot be {piece.value!r}")
    return experiment, sorted(reader.unread - PAGE_KEYS)


def from_link(link: str) -> Experiment:
    """The experiment in a link or query string.

    Raises `InputError` on a value that is bad, and warns of a key that has no effect.

    >>> from_link("algo=pa1&C=0.5&data=moons").learner
    PA1(C=0.5)
    """
    experiment, unused = read_link(link)
    for key in unused:
        message = f"the link's {key!r} means nothing to this experiment, and is ignored"
        warnings.warn(message, stacklevel=2)
    return experiment
