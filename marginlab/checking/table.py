"""A pasted table of a student's weights, judged as their code would be. None of it is executed."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from statistics import mode
from typing import Any

import numpy as np

from learners.geometry import Floats
from marginlab.checking.forms import convention_of
from marginlab.checking.judging import Difference, Judge
from marginlab.checking.named import NUMBER, PrintedWeights, is_final, named_lines, without_summary
from marginlab.checking.rules import Case, Rule, rivals_of
from marginlab.checking.watching import Fault, Watch
from marginlab.checking.witnesses import Sighting
from marginlab.data.reading.cells import marks_of, tidy
from marginlab.data.reading.delimited import delimited_grid
from marginlab.data.reading.grid import Kind
from marginlab.data.reading.notes import refusal
from marginlab.experiment import Experiment
from marginlab.homework.notation import shortened
from marginlab.homework.slips import UsualSlip, slips_of
from marginlab.homework.start import start_names
from marginlab.homework.worked import MAX_ROWS, homework_trace

MOST_LETTERS = 200_000
STUCK_ON_A_TIE = ("tie_ignored", "only_mistakes")  # from w = 0, y·score < 0 is never true
R_INDEX = re.compile(r"^\s*\[\d*,?\d*\](?=\s+\S)")  # [1] or [3,], as R starts a line
WORD = re.compile(r"[^\W\d_]{2}")
SPACED_LIST = re.compile(r"[(\[]([^()\[\]\s;]*+[\s;][^()\[\]]*+)[)\]]")


def cells_of(pasted: str) -> list[tuple[int, list[str]]]:
    """The numbers on each line that has some, by its line number.

    >>> cells_of("w1 w2 b\\nStep 1: w = [1. -2.5e-1], b=1/2")
    [(2, ['1', '1.', '-2.5e-1', '1/2'])]
    """
    # Quotes could join lines, and the brackets of [0,5 1,5] would hide its decimal commas.
    lines = [R_INDEX.sub("", tidy(line)).replace('"', " ") for line in pasted.splitlines()]
    grid = delimited_grid([SPACED_LIST.sub(r" \1 ", line) for line in lines], Kind("numbers"))
    has_points = re.search(r"\d\.\d", pasted)

    def numbers_in(cell: str) -> list[str]:
        is_decimal = not has_points and "," in marks_of(cell)
        return NUMBER.findall(cell.replace(",", ".") if is_decimal else cell)

    found = ((n, [each for cell in row for each in numbers_in(cell)]) for n, row in grid.lines())
    return [(number, cells) for number, cells in found if cells]


def value_of(cell: str, line: int) -> float:
    try:
        value = float(Fraction(cell)) if "/" in cell else float(cell)
    except (ZeroDivisionError, ValueError, OverflowError):
        value = np.nan
    if not abs(value) < 1e100:
        raise refusal("pasted_not_finite", row=str(line), value=cell[:20])
    return value


def slack_of(cells: list[list[str]], values: Floats) -> Floats:
    """Half a unit of the last place that was printed, whether it counts decimals or digits."""
    decimals = [Decimal(cell).as_tuple() for row in cells for cell in row if "/" not in cell]
    places = max((-int(each.exponent) for each in decimals), default=0)
    digits = max((len(each.digits) for each in decimals), default=0)
    if places < 2:  # whole numbers and tenths are what such a table holds, not roundings
        return np.zeros_like(values)
    leading = np.floor(np.log10(np.maximum(abs(values), 1e-300)))
    return 0.501 * np.maximum(10.0**-places, 10.0 ** (leading - digits + 1) * (digits > 3))


def body_of(pasted: str, width: int, symbols: str) -> list[tuple[int, list[str]]]:
    """The table's own lines. A title, a count of passes or a summary may hold numbers too."""
    lines = [(number, cells) for number, cells in cells_of(pasted) if len(cells) >= min(2, width)]
    counts = [len(cells) for _, cells in lines if len(cells) >= width]
    if not counts:
        raise refusal("pasted_none", count=width, symbols=symbols)
    usual, typed = mode(counts[::-1]), pasted.splitlines()
    rows = [n for n, cells in lines if len(cells) >= usual or not WORD.search(typed[n - 1])]
    lines = [(number, cells) for number, cells in lines if rows[0] <= number <= rows[-1]]
    for number, cells in lines:
        if len(cells) < usual:
            raise refusal("pasted_short", row=str(number), count=usual, symbols=symbols)
    return lines


def named_columns(heading: str, count: int, names: list[str]) -> list[int]:
    """Where a heading puts the weights, if it names each of them."""
    headings = re.findall(r"[^\s,;|]+", tidy(heading).replace("bias", "b").replace("theta", "θ"))
    found = [headings.index(tidy(name)) for name in names if tidy(name) in headings]
    return found if (len(headings), len(found)) == (count, len(names)) else []


def placed_lines(pasted: str, names: list[str], rows_a_step: int) -> list[PrintedWeights]:
    """The weights end each line, unless a heading names their columns."""
    lines, whole = body_of(pasted, len(names), shortened(names)), len(names) * rows_a_step
    fewest = min(len(row) for _, row in lines)
    width = whole if fewest >= whole else len(names)  # every class on one line, or not
    heading = next(filter(str.strip, pasted.splitlines()[: lines[0][0] - 1][::-1]), "")
    columns = named_columns(heading, fewest, names) if rows_a_step == 1 else []
    return [(number, [row[k] for k in columns or range(-width, 0)]) for number, row in lines]


def table_in(
    pasted: str, names: list[str], bias_at: int | None, rows_a_step: int
) -> tuple[Floats, Floats, bool]:
    """The weights, how far each may be rounded, and whether the last are said to be final."""
    if len(pasted) > MOST_LETTERS:
        raise refusal("pasted_long", limit=MOST_LETTERS)
    lines = named_lines(pasted, names, bias_at, rows_a_step)
    lines = lines or placed_lines(without_summary(pasted, len(names)), names, rows_a_step)
    cells, whole = [row for _, row in lines], len(names) * rows_a_step
    values = np.array([[value_of(cell, number) for cell in row] for number, row in lines])
    if values.size % whole:
        raise refusal("pasted_classes", count=rows_a_step)
    last, _ = lines[-(whole // len(cells[0]))]
    slack = slack_of(cells, values)
    return values.reshape(-1, whole), slack.reshape(-1, whole), is_final(pasted, last)


@dataclass(frozen=True, eq=False)
class Table:
    """One reading of it: with a row after each step, update or pass, or only after the last."""

    weights: Floats
    slack: Floats
    after: Any
    passes: int | None = None  # of the whole exercise, where the row is its last

    def seen(self, rule: Rule, case: Case, _watch: Watch) -> Sighting:
        *rows, width = rule.start(case).shape
        given, convention = self.weights.shape[-1] // int(np.prod(rows)), convention_of(rule)
        if given < width and rule.training.bias:
            raise Fault("shape")
        weights, slack = (
            convention.read(
                np.pad(
                    each.reshape(-1, *rows, given),
                    [(0, 0)] * (1 + len(rows)) + [(0, width - given)],
                )
            )
            for each in (self.weights, self.slack)
        )
        if self.after == "last":
            return Sighting(weights, self.after, self.passes, slack=abs(slack))
        count = len(weights)
        per_pass = len(case.y) if rule.learner.is_online else 1
        passes = -(-count // per_pass) if self.after == "step" else count + 1
        passes = max(1, min(passes, MAX_ROWS // per_pass))
        return Sighting(weights, self.after, passes, slack=abs(slack))


@dataclass(frozen=True)
class Verdict:
    rule: Rule
    rows: int
    after: str  # how the rows were read
    is_whole: bool = False  # whether they reach the end of the exercise
    difference: Difference | None = None
    rival: Rule | None = None  # a slip that gives the same table as the cause that is named


def judged_table(experiment: Experiment, pasted: str) -> Verdict:
    learner, trace = experiment.learner, homework_trace(experiment)
    if trace.weights is None or not learner.takes_initial:
        raise refusal("pasted_no_weights")
    training = experiment.training.replace(labels=experiment.convention.labels)
    rule, names = Rule(learner, training), start_names(experiment)
    classes = len(trace.weights[0]) if learner.is_multiclass else 1
    case = Case(trace.X, trace.y, trace.weights[0], classes=max(2, classes))
    bias_at = names.index(experiment.convention.bias_name) if experiment.has_bias else None
    weights, slack, ends = table_in(pasted, names, bias_at, classes)
    if len(weights) > MAX_ROWS:
        raise refusal("pasted_rows", limit=MAX_ROWS)

    judge = Judge(rule, [case], strict=True)
    first = judge.seen(Table(weights[:1], slack[:1], "step"), rule, case)
    assert isinstance(first, Sighting)
    is_start = np.allclose(
        np.sort(abs(first.weights[0]), None),
        np.sort(abs(trace.weights[0]), None),
        atol=slack.max() + 1e-9,
    )
    tables = list(readings(weights, slack, is_start, ends, trace.options.passes))
    for table in tables:
        if judge.agrees(table, rule, case):
            seen = judge.seen(table, rule, case)
            assert isinstance(seen, Sighting)
            is_whole = len(table.weights) >= trace.steps or (
                Sighting(seen.weights[-1:], "end", 1, slack=slack.max()).wrong_row(trace) is None
            )
            return Verdict(rule, len(table.weights), table.after, is_whole)
    tables.sort(key=lambda table: -judge.row_of(table, case))
    found = judge.difference(tables, rivals_of(rule))
    assert found is not None and isinstance(found.witness, Table)
    table = found.witness
    found, rival = with_rival(found, judge)
    return Verdict(rule, len(table.weights), table.after, False, found, rival)


def readings(
    weights: Floats, slack: Floats, is_start: bool, ends: bool, passes: int | None
) -> Iterator[Table]:
    """The likeliest first. The first row may be the start, and the last may only be said again."""
    is_alone = len(weights) == 1 or (is_start and len(weights) == 2)
    if is_alone:
        yield Table(weights[-1:], slack[-1:], "last", passes)
    if is_alone and ends:
        return
    if ends and (abs(weights[-1] - weights[-2]) <= slack[-1] + slack[-2]).all():
        weights, slack = weights[:-1], slack[:-1]
    repeats = (np.diff(weights, axis=0) == 0).all(axis=1).any()
    for after in ("step", "pass") if repeats else ("step", "update", "pass"):
        for skipped in (1, 0) if is_start and len(weights) > 1 else (0,):
            yield Table(weights[skipped:], slack[skipped:], after)


def with_rival(found: Difference, judge: Judge) -> tuple[Difference, Rule | None]:
    """One exercise often cannot tell a convention from a slip, or a tie from a missing update."""

    def first(slips: Iterable[UsualSlip]) -> Rule | None:
        rivals = (replace(judge.right, slip=slip) for slip in slips)
        return (judge.cause([found.witness], rivals) or (None, None))[1]

    slips = slips_of(judge.right.learner)
    if not found.cause or not found.cause.slip:
        return found, found.cause and first(slips)
    is_still = found.cause.slip.key == "never"
    tie = first(slip for slip in slips if is_still and slip.key in STUCK_ON_A_TIE)
    return (replace(found, cause=tie), found.cause) if tie else (found, None)
