"""Writes `web/core/types.js` from Python's types, for TypeScript to check the front end against.

Run it with `make types`. An `Annotated` type carries its JavaScript name.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import is_dataclass
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    Required,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from learners.geometry import Bools, Floats, Ints
from marginlab.player.bundle import WEB
from marginlab.shows.lecture_types import LectureShow, RoomScene
from marginlab.views.answer import Reply

FILE = WEB / "core" / "types.js"
HEAD = """// What Python sends. `make types` writes this file; the Python types have the comments.

/** @typedef {Float64Array & {shape: number[]}} Table Row-major, with one row for each step. */
/** @typedef {[number, number]} Point */
/** @typedef {Record<string, string>} Palette */
"""
PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}
PLAIN |= {Any: "any", Floats: "Float64Array", Ints: "Int32Array", Bools: "Uint8Array"}
# These have their prefix only to tell them from other classes in Python.
UNPREFIXED = ("RunPoints", "RunBand", "RunWorkings", "RunLift", "RunTexts")


def written(hint, found):
    origin, inside = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return inside[1]
    if hint in PLAIN:
        return PLAIN[hint]
    if origin in (Required, NotRequired):
        return written(inside[0], found)
    if origin in (Union, UnionType):
        return " | ".join(dict.fromkeys(written(each, found) for each in inside))
    if origin is Literal:
        return " | ".join(f'"{each}"' for each in inside)
    if origin in (list, tuple, Sequence):
        item = written(inside[0], found)
        return f"({item})[]" if " " in item else f"{item}[]"
    if origin in (dict, Mapping):
        return f"Record<string, {written(inside[1], found)}>"
    assert is_typeddict(hint) or is_dataclass(hint) or hasattr(hint, "_fields"), hint
    name = hint.__name__.removeprefix("Run") if hint.__name__ in UNPREFIXED else hint.__name__
    if name not in found:
        found[name] = []
        optional = getattr(hint, "__optional_keys__", ())
        for key, kind in get_type_hints(hint, include_extras=True).items():
            if get_origin(kind) is not Callable:
                mark = f"[{key}]" if key in optional else key
                found[name].append(f" * @property {{{written(kind, found)}}} {mark}\n")
    return name


def typedefs():
    found = {}
    for root in (Reply, LectureShow, RoomScene):
        written(root, found)
    blocks = (f"/**\n * @typedef {{object}} {name}\n{''.join(found[name])} */\n" for name in found)
    return "\n".join([HEAD, *blocks, "export {};\n"])


if __name__ == "__main__":
    FILE.write_text(typedefs(), encoding="utf-8", newline="\n")
