"""The catalogue: all interface text, as TOML files in one folder for each language."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from learners import InputError, Learner
from learners.params import Param

LOCALES = Path(__file__).parents[1] / "locales"
LANGUAGES = tuple(sorted(folder.name for folder in LOCALES.glob("[!.]*") if folder.is_dir()))


def flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from flatten(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


class Catalogue:
    """Call it with a dotted key, and a keyword for each {placeholder}."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.sections: dict[str, dict[str, str]] = {}
        self.entries = {
            key: text
            for file in sorted((LOCALES / language).glob("[!.]*.toml"))
            for key, text in flatten(tomllib.loads(file.read_text(encoding="utf-8")))
        }

    def __call__(self, key: str, /, **values: object) -> str:
        return self.entries[key].format(**{name: written(value) for name, value in values.items()})

    def first(self, *keys: str, otherwise: str = "") -> str:
        """The text of the most specific key that exists."""
        return next((self.entries[key] for key in keys if key in self.entries), otherwise)

    def section(self, name: str) -> dict[str, str]:
        if name not in self.sections:
            keys = (key for key in self.entries if key.startswith(f"{name}."))
            self.sections[name] = {key[len(name) + 1 :]: self.entries[key] for key in keys}
        return dict(self.sections[name])

    def learner(self, learner: Learner | type[Learner], field: str = "name") -> str:
        """A user's own learner has no entry. Its class names it, and its docstring describes it."""
        kind = learner if isinstance(learner, type) else type(learner)
        key, about = kind.own_key() or "custom", (kind.__doc__ or "").strip().split("\n\n")[0]
        own = {"name": kind.__name__, **dict.fromkeys(["for", "idea"], " ".join(about.split()))}
        return self.first(f"learner.{key}.{field}", otherwise=own.get(field, ""))

    def param(self, owner: str, param: Param[Any], field: str = "label") -> str:
        keys = f"param.{owner}.{param.name}.{field}", f"param.{param.name}.{field}"
        text = self.first(*keys, otherwise=param.name)
        return f"{text} {param.symbol}".strip() if field == "label" else text

    def option(self, owner: str, param: Param[Any], value: str) -> str:
        keys = f"param.{param.name}.options.{value}", f"name.{owner}.{value}"
        return self.first(*keys, otherwise=value)

    def error(self, error: InputError) -> str:
        key = f"error.{error.code}"
        return self(key, **error.details) if key in self.entries else str(error)


def written(value: object) -> object:
    return f"{value:,}" if type(value) is int else value


@cache
def catalogue(language: str = "en") -> Catalogue:
    return Catalogue(language)
