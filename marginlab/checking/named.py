"""Finds the weights in a printout by their names, wherever those stand.

`Epoch 1: w=[1, -1.5] b=-0.5 errors=3` is one row. So are a `w = …` and a `b = …` on two lines.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from marginlab.data.reading.notes import refusal
from marginlab.homework.notation import shortened

DIGITS = r"[-+]?(?:\d++/\d++|(?:\d++\.?\d*+|\.\d++)(?:e[-+]?\d{1,3})?|nan\b|inf(?:inity)?\b)"
# Not the 1 of "w1" or of "w[1]".
NUMBER = re.compile(rf"(?<![^\W_]|\.)(?<!\w\[){DIGITS}", re.ASCII)

FLAT = r"[^][(){}]"
INNER = rf"[\[({{](?:{FLAT}|[\[({{]{FLAT}*+[])}}])*+[])}}]"
# Brackets go three deep in array([[1, 2], [3, 4]]).
LIST = rf"(?:[a-z][\w.]{{0,20}})?[\[({{](?:{FLAT}|{INNER})*+[])}}]"
RUN = rf"{DIGITS}(?:[ \t,;]++{DIGITS})*+"
VALUE = rf"(?:{LIST}|{RUN})"
WEIGHTS = r"weights?(?:[ _]vector)?|wts?|w|coef(?:f?s?|ficients?)|theta|θ|beta|重み"
BIASES = r"bias(?:es)?|intercepts?|offset|threshold|b|バイアス|しきい値|閾値"
NAMED = re.compile(
    rf"""(?<![a-z0-9])
    (?P<other>(?:old|prev|previous|delta|grad|gradient|change\ in|norm|norm\ of|[+*·δ∇])[\ _]?)?
    (?:(?P<weights>{WEIGHTS})|{BIASES})
    (?:_?(?P<number>\d{{1,6}}+)|\^?(?P<place>[\[(]\d{{1,6}}[])]|\ \d{{1,6}})(?=\ *[=:]))?
    (?:_new|_t|_|′)?
    (?:(?:\ (?:after|at|in|for|now|is|are)\b[^=:\n\[]{{0,30}})?[\ \t]*+[=:][\ \t]*+
      |\ (?:is|are)\ |[\ \t]++|(?=\[))
    # MATLAB prints a matrix under its name, and so may a program for many classes.
    (?:\n\s*+(?=\[\[)|\n\n[\ \t]++(?P<block>{RUN}(?:\n[\ \t]++{RUN})*+))?
    (?(block)|(?:{VALUE}\ *(?:->|=>|→)\ *)?(?P<value>{VALUE}))""",
    re.VERBOSE,
)
FINAL = re.compile(r"final|learn(?:ed|t)|trained|result|converged|done|最終|学習後|結果")
SEPARATE = re.compile(r"\d(?:[ \t;]|, )[ \t]*+[-+]?\d")
PrintedWeights = tuple[int, list[str]]  # a line's number, and its weights in the course's order


class Value(NamedTuple):
    line: int
    is_bias: bool
    place: int | None  # of w1 or w[1]
    is_subscript: bool  # w0 can be the bias, and w[0] is only the first of a list
    text: str


@dataclass
class Record:
    """What is printed about one step."""

    line: int
    weights: dict[int | None, list[str]] = field(default_factory=dict)
    bias: list[str] = field(default_factory=list)

    def rows(self, width: int, bias_at: int | None, classes: int) -> list[list[str]]:
        """There are none if the numbers do not make whole rows."""
        parts, bias = dict(self.weights), self.bias
        if not bias and -1 in parts and len(parts) > 1 and bias_at is not None:
            bias = parts.pop(-1)
        cells = [cell for index in sorted(parts, key=lambda k: k or 0) for cell in parts[index]]
        if not bias or bias_at is None:
            count, rest = divmod(len(cells), width)
            is_whole = count in (1, classes) and not rest
            return [cells[k * width : (k + 1) * width] for k in range(count * is_whole)]
        each = width - 1
        if len(bias) not in (1, classes) or len(cells) != len(bias) * each:
            return []
        rows = [cells[k * each : (k + 1) * each] for k in range(len(bias))]
        return [[*row[:bias_at], b, *row[bias_at:]] for row, b in zip(rows, bias, strict=True)]


def plain(pasted: str) -> str:
    text = unicodedata.normalize("NFKC", "\n".join(pasted.splitlines())).casefold()
    text = text.replace("−", "-").replace("–", "-").replace('"', "").replace("'", "")
    return re.sub(r"fraction\((-?\d+), (\d+)\)", r"\1/\2", text)


def values_in(text: str) -> Iterator[Value]:
    line, counted = 1, 0
    for found in NAMED.finditer(text):
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        index, value = found["number"] or found["place"], found["value"] or found["block"]
        # A single θ is a threshold, and a list of them is the weights.
        is_threshold = found["weights"] in ("theta", "θ") and not index and is_single(value)
        if not found["other"]:
            number = int(index.strip("[]() ")) if index else None
            is_bias = is_threshold or not found["weights"]
            yield Value(line, is_bias, number, bool(found["number"]), value)


def is_single(value: str) -> bool:
    return bool(re.fullmatch(rf"{DIGITS}(?:,\d+)?", value))


def records_in(text: str, classes: int) -> Iterator[Record]:
    """A name that comes again starts the next record. On one line, it replaces the first."""
    values, record, last = list(values_in(text)), Record(0), 0
    has_commas = not re.search(r"\d\.\d", text) and any(
        re.search(r"\d,\d", each.text)
        and (SEPARATE.search(each.text) or (is_single(each.text) and is_entry(each)))
        for each in values
    )
    for each in values:
        cells = NUMBER.findall(re.sub(r"(?<=\d),(?=\d)", "." if has_commas else ",", each.text))
        # The index of a list is its class or its step.
        index = each.place if len(cells) == 1 or classes > 1 else None
        index = -1 if index == 0 and each.is_subscript and len(cells) == 1 else index
        is_again = bool(record.bias) if each.is_bias else index in record.weights
        if not record.line or (is_again and (each.line > last or classes > 1)):
            yield from [record] * bool(record.line)
            record = Record(each.line)
        if each.is_bias:
            record.bias = cells[:classes]
        else:
            record.weights[index] = cells
        last = each.line
    yield from [record] * bool(record.line)


def is_entry(value: Value) -> bool:
    return value.is_bias or value.place is not None


def table_lines(text: str, width: int) -> int:
    """How many lines end in a whole row of numbers that have no name."""
    lines = (line for line in NAMED.sub("=", text).split("\n") if "=" not in line)
    ends = (re.split(r"[^\W\d_]{2}", line)[-1] for line in lines)
    return sum(len(NUMBER.findall(end)) >= max(2, width) for end in ends)


def named_lines(
    pasted: str, names: list[str], bias_at: int | None, classes: int
) -> list[PrintedWeights]:
    """There are none if the weights have no names, or if those only sum up a table."""
    text = plain(pasted)
    found = [(r, r.rows(len(names), bias_at, classes)) for r in records_in(text, classes)]
    whole = [k for k, (_, rows) in enumerate(found) if rows]
    if not whole or len(whole) < table_lines(text, len(names)):
        return []
    for record, rows in found[whole[0] : whole[-1]]:
        if not rows:
            symbols = shortened(names)
            raise refusal("pasted_short", row=str(record.line), count=len(names), symbols=symbols)
    return [(record.line, row) for record, rows in found for row in rows]


def without_summary(pasted: str, width: int) -> str:
    """Beside a table of bare numbers, the lines that name weights are made empty."""
    if not table_lines(plain(pasted), width):
        return pasted
    return "\n".join("" if NAMED.search(plain(line)) else line for line in pasted.splitlines())


def is_final(pasted: str, line: int) -> bool:
    """Whether this line, or a title just above it, calls the weights final."""
    *above, own = plain(pasted).split("\n")[:line]
    title = next(filter(str.strip, reversed(above)), "")
    return bool(FINAL.search(own) or (FINAL.search(title) and not NAMED.search(title)))
