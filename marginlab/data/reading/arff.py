"""Weka's ARFF. SciPy's reader stops at string attributes, sparse rows and text outside ASCII."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from marginlab.data.own import plain_name
from marginlab.data.reading.grid import (
    MAX_COLUMNS,
    TAGGED,
    TEXT,
    Budget,
    Grid,
    check_shape,
)
from marginlab.data.reading.notes import refusal

START = re.compile(r"(?:\s*+%.*+)*+\s*+@(relation|attribute)\s", re.IGNORECASE)
DATA = re.compile(r"^[ \t]*+@data\b", re.IGNORECASE | re.MULTILINE)
QUOTED = r"""'(?:[^'\\\n]++|\\.)*+'|"(?:[^"\\\n]++|\\.)*+\""""
ATTRIBUTE = re.compile(
    rf"^[ \t]*+@attribute[ \t]++({QUOTED}|[^\s{{]++)[ \t]*+(.*)", re.IGNORECASE | re.MULTILINE
)
# A value, a brace, or a comment to the end of the line.
TOKEN = re.compile(rf"{QUOTED}|[^\s,{{}}%'\"][^\s,{{}}%]*+|[{{}}]|%.*|['\"].*")
NEEDS_TOKENS = re.compile(r"""['"{%\s]""")


class Attribute(NamedTuple):
    name: str
    omitted: str  # what a sparse row means by leaving it out


def is_arff(text: str) -> bool:
    return bool(START.match(text))


def arff_grid(text: str) -> Grid:
    start, budget = DATA.search(text), Budget()
    if not start:
        raise refusal("no_rows")
    declared = ATTRIBUTE.findall(text, 0, start.start())
    check_shape(0, len(declared))
    attributes = [attribute(name, kind) for name, kind in declared]
    first_line = text.count("\n", 0, start.start()) + 1
    lines = text[start.end() :].split("\n")
    budget.table(len(lines), len(attributes), TEXT)
    shared = lru_cache(50_000)(str)  # Equal cells take the room of one.
    cells = [[*map(shared, row)] for row in rows(lines, first_line, attributes)]
    if not cells:
        raise refusal("no_rows")
    return Grid(cells, tuple(name for name, _ in attributes), decimal=".")


def attribute(name: str, kind: str) -> Attribute:
    if kind.lower().startswith("relational"):
        raise refusal("foreign", kind="multi-instance ARFF")
    first_value = TOKEN.search(kind, 1) if kind.startswith("{") else None
    return Attribute(plain_name(unquoted(name)), unquoted(first_value[0]) if first_value else "0")


def unquoted(token: str) -> str:
    if token[0] not in "'\"":
        return token
    text = token[1:].removesuffix(token[0])
    return re.sub(r"\\(.)", r"\1", text) if "\\" in text else text


def rows(lines: list[str], first_line: int, attributes: list[Attribute]) -> Iterator[list[str]]:
    budget, omitted = Budget(), [attribute.omitted for attribute in attributes]
    for line_number, line in enumerate(map(str.strip, lines), start=first_line):
        if not line or line[0] == "%":
            continue
        if NEEDS_TOKENS.search(line) or line.count(",") >= len(omitted):
            row = tokens(line, budget)
        else:
            row = line.split(",")
        if row[:1] == ["{"]:
            row = spread_out(row, omitted, line_number)
        elif "{" in row:  # the row's weight
            row = row[: row.index("{")]
        if len(row) != len(omitted):
            raise refusal("ragged", row=str(line_number), count=len(row), usual=len(omitted))
        yield row


def tokens(line: str, budget: Budget) -> list[str]:
    found = [match[0] for match in islice(TOKEN.finditer(line), 2 * MAX_COLUMNS + 9)]
    budget.spend(len(found) + 5, TAGGED)
    return [unquoted(token) for token in found if token[0] != "%"]


def spread_out(sparse: list[str], omitted: list[str], line_number: int) -> list[str]:
    """From {1 5, 3 yes}, where the first of each pair is a column."""
    row = omitted.copy()
    try:
        pairs = sparse[1 : sparse.index("}")]
        for column, value in zip(pairs[::2], pairs[1::2], strict=True):
            row[int(column) if column.isdecimal() else len(row)] = value
    except (ValueError, IndexError):
        raise refusal("sparse_row", row=str(line_number), count=len(row)) from None
    return row
