"""Python's types of a show and the player's JSDoc, walked side by side from the top."""

import re
from dataclasses import is_dataclass
from types import NoneType
from typing import get_args, get_type_hints, is_typeddict

import pytest

from marginlab.player.bundle import WEB
from marginlab.shows import lecture_types, types
from marginlab.shows.lecture_types import LectureShow

JSDOC = "".join((WEB / name / "types.js").read_text("utf-8") for name in ("core", "lecture"))


def split(text, marks):
    """At the marks that are outside all brackets."""
    parts, depth = [""], 0
    for letter in text:
        depth += (letter in "{[<(") - (letter in "}]>)")
        if letter in marks and not depth:
            parts.append("")
        else:
            parts[-1] += letter
    return [part.strip() for part in parts]


def typedefs(jsdoc):
    """By name, each written as one expression."""
    found = {}
    for block in jsdoc.split("@typedef ")[1:]:
        body, name = re.match(r"\{(.*)\} (\w+)", block).groups()
        rows = re.findall(r"@property \{(.*)\} (\[?)(\w+)", block)
        members = ", ".join(f"{field}{'?' * len(bracket)}: {kind}" for kind, bracket, field in rows)
        found[name] = f"{{{members}}}" if body == "object" else body
    return found


def script_fields(expression, known):
    """Of the object that an expression holds: each field's type, and whether it is optional."""
    parts = [part.rstrip("[]") for part in split(expression, "|&")]
    if parts[0].endswith("Array"):  # its `shape` comes from the packing
        return {}
    fields = {}
    for part in parts:
        if part in known:
            fields |= script_fields(known[part], known)
        elif part.startswith("{"):
            for member in split(part[1:-1], ","):
                name, _, kind = member.partition(": ")
                fields[name.rstrip("?")] = kind, name.endswith("?")
    return fields


def python_fields(hint):
    if is_typeddict(hint) or is_dataclass(hint):
        optional = getattr(hint, "__optional_keys__", ())
        return {name: (kind, name in optional) for name, kind in get_type_hints(hint).items()}
    return {name: field for inner in get_args(hint) for name, field in python_fields(inner).items()}


def disagreements(hint, expression, known, path="show", above=()):
    ours, theirs = python_fields(hint), script_fields(expression, known)
    for name in sorted(ours.keys() ^ theirs.keys()):
        yield f"{path}.{name} is only in {'Python' if name in ours else 'JSDoc'}"
    for name in sorted(ours.keys() & theirs.keys()):
        (kind, optional), (written, marked) = ours[name], theirs[name]
        if optional != marked:
            yield f"{path}.{name} is optional only in {'Python' if optional else 'JSDoc'}"
        if (nullable := NoneType in get_args(kind)) != ("null" in split(written, "|")):
            yield f"{path}.{name} can be null only in {'Python' if nullable else 'JSDoc'}"
        if kind not in above:  # a run can hold a run
            yield from disagreements(kind, written, known, f"{path}.{name}", (*above, kind))


def found(jsdoc=JSDOC):
    return list(disagreements(LectureShow, "LectureShow", typedefs(jsdoc)))


def test_python_and_the_player_agree_on_every_field():
    assert found() == []


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("} stepLabel", "} label", "show.runs.stepLabel is only in Python"),
        ("} [frame]", "} frame", "show.frame is optional only in Python"),
        ("asked?: boolean", "asked: boolean", "show.seek.asked is optional only in Python"),
        ("number | null} cap", "number} cap", "show.runs.band.cap can be null only in Python"),
        ("} choices", "} [choices]", "show.scenes.beats.choices is optional only in JSDoc"),
    ],
)
def test_a_slip_in_the_jsdoc_is_noticed(right, wrong, complaint):
    assert complaint in found(JSDOC.replace(right, wrong))


def test_a_slip_in_python_is_noticed(monkeypatch):
    monkeypatch.setitem(types.RunPoints.__annotations__, "colour", str)
    monkeypatch.setattr(lecture_types.Press, "__optional_keys__", frozenset())
    assert "show.runs.points.colour is only in Python" in found()
    assert "show.scenes.beats.answer is optional only in JSDoc" in found()
