"""Reads the chapters: TOML files that a teacher can edit. docs/teaching.md lists their fields."""

import tomllib
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Beat:
    """What is on screen after one press. Settings carry over from the scene and earlier beats."""

    run: str | list[str]
    at: int | str = 0
    points: str = ""
    without: list[int] = field(default_factory=list)
    vary: str = ""
    up_to: float | None = None
    panels: list[str] = field(default_factory=lambda: ["plane"])
    layers: list[str] = field(default_factory=list)
    stats: list[str] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)
    axes: list[str] = field(default_factory=lambda: ["x₁", "x₂"])
    classes: list[str] = field(default_factory=lambda: ["", ""])
    formula: str = ""
    # These last for one beat only.
    say: str = ""
    phase: int = 0
    play: float = 0
    vote: bool = False
    ask: int = 0

    def followed_by(self, changes: dict[str, Any]) -> "Beat":
        return replace(replace(self, say="", phase=0, play=0, vote=False, ask=0), **changes)


@dataclass(frozen=True)
class Scene:
    id: str
    chapter: str
    pages: str
    headline: str
    notes: str
    beats: list[Beat]
    correction: str = ""
    table: list[list[str]] = field(default_factory=list)
    words: list[list[str]] = field(default_factory=list)
    sample: str = ""
    listing: str = ""
    versus: str = ""


def in_language(value: Any, language: str) -> Any:
    """Replace each `{en = …, ja = …}` by its text in one language."""
    if isinstance(value, list):
        return [in_language(item, language) for item in value]
    if not isinstance(value, dict):
        return value
    if "en" in value:
        return value[language]
    return {key: in_language(item, language) for key, item in value.items()}


def scene_from(fields: dict[str, Any], chapter: str) -> Scene:
    beat = Beat(**{key: fields.pop(key) for key in Beat.__dataclass_fields__ if key in fields})
    beats = []
    for changes in fields.pop("beat"):
        beat = beat.followed_by(changes)
        beats.append(beat)
    return Scene(chapter=chapter, beats=beats, **fields)


def read(file: Path) -> dict[str, Any]:
    return tomllib.loads(file.read_text(encoding="utf-8"))


@cache
def scenes(language: str = "en") -> list[Scene]:
    files = sorted(HERE.glob("chapters/[!.]*.toml"))  # macOS can leave a hidden twin of each
    chapters = [in_language(read(file), language) for file in files]
    return [scene_from(fields, each["title"]) for each in chapters for fields in each["scene"]]


@cache
def point_sets() -> dict[str, list[list[float]]]:
    return read(HERE / "points.toml")
