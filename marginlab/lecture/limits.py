"""What a deck may cost, checked before it is parsed or before its values are used."""

import re
from itertools import islice
from typing import Any

from marginlab.lecture.errors import DeckError

MAX_BYTES = 50 * 2**20
MAX_LINES = 200_000
MAX_SCENES = 200
MAX_VALUES = 500_000
MAX_DEPTH = 20
LARGEST_WHOLE = 10**100
# In TOML or JSON, each match stands for at most one value. Strings and comments are passed over.
VALUE = re.compile(
    rb"""
      \"\"\" (?: [^"\\]++ | \\. | "(?!"") )*+ (?:"{3,5})?
    | ''' (?: [^']++ | '(?!'') )*+ (?:'{3,5})?
    | " (?: [^"\\\n]++ | \\. )*+ "? (?:\s*+,)?
    | ' [^'\n]*+ '? (?:\s*+,)?
    | \# [^\n]*+
    | [,\[{]
    | \. (?! [\d_eE+-]++ [ \t]*+ [,\]}\r\n\#] )  # A dot in a key makes a table.
    """,
    re.VERBOSE | re.DOTALL,
)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise DeckError("", "too_large", limit=MAX_BYTES // 2**20)


def check_count(scenes: int) -> None:
    if scenes > MAX_SCENES:
        raise DeckError("", "too_many_scenes", count=scenes, limit=MAX_SCENES)


def check_source(content: bytes) -> None:
    """Parsed, three bytes such as `[],` take twenty times their size."""
    check_size(len(content))
    if content.count(b"\n") > MAX_LINES:
        raise DeckError("", "too_many_lines", limit=MAX_LINES)
    if has_too_many_values(content):
        raise DeckError("", "too_many_values", limit=MAX_VALUES)


def has_too_many_values(content: bytes) -> bool:
    is_long = len(content) > MAX_VALUES
    return is_long and bool(next(islice(VALUE.finditer(content), MAX_VALUES, None), None))


def check_values(value: Any, depth: int = 0) -> None:
    """Past these limits, Python could neither walk a value nor print it."""
    if depth > MAX_DEPTH:
        raise DeckError("", "too_deep", limit=MAX_DEPTH)
    if isinstance(value, int) and abs(value) >= LARGEST_WHOLE:
        raise DeckError("", "huge_number")
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            check_values(item, depth + 1)
