"""Named arrays, as MATLAB and NumPy save them: those with a row for each point, side by side."""

import re
from collections.abc import Iterable, Mapping
from itertools import dropwhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from marginlab.data.own import plain_name
from marginlab.data.reading.grid import MAX_COLUMNS, NUMBER, TEXT, Budget, Grid
from marginlab.data.reading.notes import Note, listed, refusal

Tables = Mapping[str, NDArray[Any]]  # each has two dimensions

FEATURES = re.compile(r"^(x|data|features?|inputs?)|(x|data|features?|inputs?)$")
LABELS = re.compile(r"^(y|labels?|targets?|outputs?)|(y|labels?|targets?|outputs?)$")


def variables_grid(tables: Tables, others: Iterable[str], wanted: str | None) -> Grid:
    """`others` name what is no table. `wanted` picks a matrix, where several have labels."""
    if not tables:
        raise refusal("no_variables")
    pairs = pairs_in(tables)
    if len(pairs) > 1 and wanted is not None and wanted not in pairs:
        raise refusal("no_sheet", name=str(wanted), names=listed(map(plain_name, pairs)))
    matrix = wanted if wanted in pairs else next(iter(pairs), None)
    pair = [] if matrix is None else [matrix, pairs[matrix]]

    ranked = sorted(tables, key=lambda name: (name.lower() not in ("x", "y"), -tables[name].size))
    n = tables[pair[1]].size if pair else count_of_points([tables[name] for name in ranked])
    used = upright(tables, pair or ranked, n)
    cells, spans = side_by_side(used)
    names = tuple(
        plain_name(f"{name}{k + 1}" if name and len(span) > 1 else name)
        for name, span in spans.items()
        for k in range(len(span))
    )
    test_sets = {}
    for name, labels in [*dropwhile(lambda other: other[0] != matrix, pairs.items())][1:]:
        count, width = tables[labels].size, len(spans[pair[0]])
        # A square matrix lies as the first one does.
        other = tables[name] if len(tables[pair[0]]) == n else tables[name].T
        if {*other.shape} == {count, width}:
            both = upright({name: other, labels: tables[labels]}, [name, labels], count)
            test_sets[name] = Grid(side_by_side(both)[0])
    offered = {*used, *test_sets, *map(pairs.get, test_sets)}
    unused = [plain_name(name) for name in [*tables, *others] if name not in offered]
    return Grid(
        cells,
        names,
        decimal=".",
        sheets=tuple(dict.fromkeys([*pair[:1], *pairs])),
        notes=(Note("variables", {"names": listed(unused)}),) if unused else (),
        label=spans[pair[1]].start if pair else None,
        matrices=tuple(span for span in spans.values() if len(span) > 1),
        test_sets=test_sets,
    )


def upright(tables: Tables, names: list[str], count: int) -> Tables:
    """Those that have a row or a column for each of so many points, with a row for each."""
    fitting = {name: tables[name] for name in names if count in tables[name].shape}
    return {name: table if len(table) == count else table.T for name, table in fitting.items()}


def pairs_in(tables: Tables) -> dict[str, str]:
    """Each matrix with the labels that are named after it, such as Xval with yval.

    X comes first, then a training set, and otherwise the larger.
    """

    def stem(name: str, role: re.Pattern[str]) -> str | None:
        rest, found = role.subn("", name.lower(), count=1)
        return rest.strip("_") if found else None

    labels: dict[tuple[str | None, int], list[str]] = {}
    for name, table in tables.items():
        if 1 in table.shape and stem(name, LABELS) is not None:
            labels.setdefault((stem(name, LABELS), table.size), []).append(name)
    pairs = {
        name: found[0]
        for name, table in tables.items()
        for n in table.shape[::-1]
        if 1 not in table.shape and len(found := labels.get((stem(name, FEATURES), n), [])) == 1
    }

    def rank(name: str) -> tuple[bool, bool, int]:
        rest = stem(name, FEATURES) or ""
        return rest != "", not rest.startswith("tr"), -tables[name].size

    return {name: pairs[name] for name in sorted(pairs, key=rank)}


def count_of_points(tables: list[NDArray[Any]]) -> int:
    """The side of the first table that a vector matches, or that has labels, or else the longer."""
    first = tables[0]
    lengths = (table.size for table in tables if 1 in table.shape)
    labelled = len(first) > 3 and any(
        len(set(first[:MAX_COLUMNS, k].tolist())) == 2 for k in (0, -1)
    )
    otherwise = len(first) if labelled else max(first.shape)
    return next((n for n in lengths if n in first.shape and n > 1), otherwise)


def side_by_side(tables: Tables) -> tuple[NDArray[Any], dict[str, range]]:
    """Numbers become floats, so that unsigned labels cannot wrap."""
    spans, width = {}, 0
    for name, table in tables.items():
        spans[name] = range(width, width := width + table.shape[1])
    rows = len(next(iter(tables.values())))
    numbers = all(table.dtype.kind in "buif" for table in tables.values())
    Budget().table(rows, width, NUMBER if numbers else TEXT)
    cells = np.empty((rows, width), dtype=float if numbers else object)
    for name, table in tables.items():
        cells[:, spans[name].start : spans[name].stop] = table
    return cells, spans
