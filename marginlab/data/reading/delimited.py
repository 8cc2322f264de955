"""Splits text into a grid of cells. Every file and every pasted table is split here."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from statistics import fmean
from typing import Any

from marginlab.data.reading.cells import is_code, is_usual_label, marks_of
from marginlab.data.reading.grid import ENTRIES, TAGGED, TEXT, Budget, Grid, Kind, check_shape
from marginlab.data.reading.notes import refusal

SAMPLE_ROWS, SAMPLE_CELLS, SAMPLE_LETTERS = 100, 30, 2**20
WRAPPING = re.compile(r"\A(sep=.|```\w*)$|^```\Z", re.MULTILINE)  # Excel's hint, or a code fence
FIRST_WORD = re.compile(r"\s*+([^\s,:：，、]++)[\s:：，、]++(.*)")  # spam: Win now
BRACKETS = re.compile(r"([^()\[\]]*+)[(\[][(\[ ]*+([^()\[\]]++)[)\]](.*)")  # (1, 2) +1
# One of several on a line: (1, 2, +), or (1, 2) +, or ((1, 2), +).
POINT = re.compile(r"\((?:[^(),]++,){2,}+[^(),]++\)|\(?\([^(),]++,[^()]++\)[ ,:]*+[^\s(),;]++\)?")
ARROW = re.compile(r"^(-+>|=>?|→)\s*")
FRACTION = re.compile(r"[+−-]?(\d+ )?\d+/\d+")
QUOTED_CELL = re.compile(r'(?<![^\t\n])"(?:[^"]++|"")*+"(?![^\t\n])')

csv.field_size_limit(2**31 - 1)  # The size of a file is limited already, and a text may be long.


def lines_in(text: str, kind: Kind) -> list[str]:
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\n").removeprefix("\ufeff")
    check_shape(count := text.count("\n") + 1, 1)
    if count > kind.most_lines:
        raise refusal("many_lines", count=count, limit=kind.most_lines)
    return WRAPPING.sub("", text.replace("\N{NO-BREAK SPACE}", " ")).split("\n")


def delimited_grid(lines: list[str], kind: Kind = ENTRIES) -> Grid:
    """
    >>> delimited_grid(["007;1/3;-0,5", "008;2;1,5"]).rows
    [['007', '1/3', '-0,5'], ['008', '2', '1,5']]
    >>> delimited_grid(["(1, 2) yes", "(3, 4) no"], Kind("numbers")).rows
    [['1', '2', 'yes'], ['3', '4', 'no']]
    """
    if kind.holds == "lines":
        return split([line.replace("\t", " ") for line in lines], "\t", kind)
    if kind.holds == "numbers" and (grid := bracketed_grid(lines, kind)):
        return grid
    if kind.holds == "numbers" and fmean(map(has_decimal_commas, first_lines(lines))) > 0.5:
        return split([line.replace(", ", ";") for line in lines], ";", kind)
    return split(lines, separator_of(lines, kind), kind)


def first_lines(lines: list[str]) -> list[str]:
    first = "\n".join(islice(filter(str.strip, lines), 3 * SAMPLE_ROWS))
    return first[:SAMPLE_LETTERS].split("\n")


def has_decimal_commas(line: str) -> bool:
    """As in `1,5, 2, yes`, where only the space tells the separator from the decimal mark."""
    cells = line.split(", ", SAMPLE_CELLS)[:SAMPLE_CELLS]
    numbers = [cell for cell in cells if marks_of(cell)]
    return len(numbers) > 1 and "," in "".join(numbers) and not any(map(holds_separator, cells))


def separator_of(lines: list[str], kind: Kind) -> str:
    """The first separator that sets values apart about as well as any other.

    A comma may be a decimal mark, so among numbers it comes last. Among words, a space does.
    """
    sample = first_lines(lines)

    def score(separator: str) -> float:
        tried = [*map(single_spaced, sample)] if separator == " " else sample
        rows = [*islice(filter(any, records(tried, separator, kind, is_trial=True)), SAMPLE_ROWS)]
        ends = Counter(cell for row in rows for cell in {row[0], row[-1]})
        merits = [merit(row, separator, kind, max(ends[row[0]], ends[row[-1]]) > 1) for row in rows]
        # A single column may still have a separator in its empty rows.
        return fmean(merits or [0]) or 1e-6 * (separator != " " and separator in "".join(sample))

    scores = {mark: score(mark) for mark in ("\t;| ," if kind.holds == "numbers" else "\t;|,")}
    if kind.holds != "numbers":
        share = fmean(len(first_word_apart(line)) > 1 for line in sample)
        scores[" "] = share / 2 if share > 0.5 else 0
    return next(mark for mark in scores if scores[mark] >= 0.8 * max(scores.values()))


def merit(row: list[str], separator: str, kind: Kind, recurs: bool) -> float:
    """A row earns a little for being split at all, and more for the values that it shows.

    A cell at either end that `recurs` in other rows is a value too, as it may be a label.
    """
    cells = row if len(row) <= 2 * SAMPLE_CELLS else row[:SAMPLE_CELLS] + row[-SAMPLE_CELLS:]
    if len(row) < 2 or (separator == " " and any(map(holds_separator, cells))):
        return 0
    if kind.holds == "numbers":
        return 0.5 + min(2, sum(bool(marks_of(cell) or FRACTION.fullmatch(cell)) for cell in cells))
    is_punctuation = all(cell.startswith(" ") for cell in cells[1:])
    return (0.25 if is_punctuation else 0.5) + (recurs or any(map(is_value, cells)))


def is_value(cell: str) -> bool:
    return is_usual_label(cell) or is_code(cell) or bool(marks_of(cell))


def holds_separator(cell: str) -> bool:
    """The comma of 1,5 is no separator, nor is one that was in quotes with a space."""
    is_number = marks_of(cell) and not cell.endswith(",")
    return bool(re.search("[,;|]", cell)) and not is_number and " " not in cell


def first_word_apart(line: str) -> list[str]:
    """A typed line may have only a space or a colon after its label or its ID."""
    parts = FIRST_WORD.match(line)
    return list(parts.groups()) if parts and is_value(parts[1]) else [line]


def split(lines: list[str], separator: str, kind: Kind) -> Grid:
    if separator == " " and kind.holds != "numbers":
        return Grid([*map(first_word_apart, lines)], separator=" ")
    if separator == " ":
        lines = [*map(single_spaced, lines)]
    Budget().spend(sum(line.count(separator) + 1 for line in lines), TEXT)
    rows = records(lines, separator, kind)
    if separator == "\t" and not is_quoted_throughout(lines):
        rows = (line.split("\t") for line in lines)
    # A short text takes eight times the room of a reference to it, so equal cells are shared.
    shared = lru_cache(50_000)(str if kind.holds == "texts" else str.strip)
    return Grid([[*map(shared, row)] for row in rows], separator=separator)


def single_spaced(line: str) -> str:
    return " ".join(line.split())


def is_quoted_throughout(lines: list[str]) -> bool:
    """Tabs need no quoting, so quotes count only if they all stand as a spreadsheet puts them."""
    rest, count = QUOTED_CELL.subn("", "\n".join(lines))
    # If every line is a whole row, a quote that spans lines is two stray ones.
    spans_lines = rest.count("\n") < len(lines) - 1
    tabs = {line.count("\t") for line in lines if line}
    is_stray = spans_lines and len(tabs) == 1 and 0 not in tabs
    return count > 0 and '"' not in rest and not is_stray


def records(
    lines: list[str], separator: str, kind: Kind, is_trial: bool = False
) -> Iterator[list[str]]:
    """A line that breaks the rules of quoting is split alone, so that it swallows no other."""
    is_prose, budget, done = kind.holds == "texts", Budget(), 0

    def reader(stop: int, strict: bool) -> Any:
        rest = (lines[k] + "\n" for k in range(done, stop))
        return csv.reader(rest, delimiter=separator, skipinitialspace=not is_prose, strict=strict)

    while done < len(lines):
        start, rows = done, reader(len(lines), strict=True)
        try:
            for row in rows:
                done = start + rows.line_num
                yield row
        except csv.Error:
            budget.spend(10 + sum(map(len, lines[done : start + rows.line_num])) / 100, TAGGED)
            row = lines[done].split(separator) if is_prose else next(reader(done + 1, strict=False))
            done += 1
            if row[-1].endswith("\n") and not is_trial:
                raise refusal("open_quote", row=str(done)) from None
            yield row


def bracketed_grid(lines: list[str], kind: Kind) -> Grid | None:
    """Points as a textbook prints them: (1, 2, +), or with the label outside, as in (1, 2) +1."""

    def points(line: str) -> list[str]:
        is_list = len(found := POINT.findall(line)) > 1 and not POINT.sub("", line).strip(
            " ,;.{}[]"
        )
        return found if is_list else [line]

    def parts(line: str) -> tuple[str, str]:
        found = BRACKETS.fullmatch(line)
        label = ARROW.sub("", (found[1] + found[3]).strip(' \t,;:"()[]')) if found else ""
        is_point = found and re.search(r"\S[,; ]", found[2]) and not re.search("[,;\t]", label)
        return (found[2], label) if found and is_point else (line, "")

    if fmean(parts(points(line)[0])[0] != line for line in first_lines(lines)) <= 0.5:
        return None
    Budget().spend(3 * sum(line.count("(") for line in lines), TAGGED)
    lines = [point for line in lines for point in points(line)]
    places, labels = map(list, zip(*map(parts, lines), strict=True))
    grid = split(places, separator_of(places, kind), kind)
    for row, label in zip(grid.rows, labels, strict=False):
        row += [label] * bool(label)
    return grid
