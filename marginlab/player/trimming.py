"""A long run for a file, without the digits that its player never shows.

The arithmetic reads the same, digit for digit. The weights stay exact, since ties turn on them.
"""

from typing import cast

import numpy as np

from learners.geometry import Bools, Floats
from learners.workings import PLACEHOLDER
from marginlab.shows.types import Run, RunWorkings, Show

LEAST_STEPS = 20_000
DIGITS, MATRIX_DIGITS = 4, 3  # as in `web/core/workings.js`
ROUNDING = 1e10  # as in `web/core/format.js`
ALIKE = 2e-3  # numbers this close may get more digits, to tell them apart
DRAWN_BITS = 20  # a millionth
IN_THE_RUN = {"w_next", "score", "m", "loss"}  # so pooling stores them for next to nothing


def trimmed(show: Show) -> Show:
    runs = [trimmed_run(run) if run["steps"] >= LEAST_STEPS else run for run in show["runs"]]
    return cast(Show, {**show, "runs": runs})


def trimmed_run(run: Run) -> Run:
    run = run.copy()
    if workings := run["workings"]:
        run["workings"] = {**workings, "values": shown_values(workings, run["updated"])}
    if run["factors"] is not None and not run["band"]["power"]:  # it then decides no ring
        fractions, exponents = np.frexp(run["factors"])
        run["factors"] = np.ldexp(np.round(fractions * 2**DRAWN_BITS), exponents - DRAWN_BITS)
    return run


def shown_values(workings: RunWorkings, updated: Bools) -> dict[str, Floats]:
    values = dict(workings["values"])
    uses = [
        (*use, line.when) for line in workings["lines"] for use in PLACEHOLDER.findall(line.text)
    ]
    rows = {name: table.reshape(len(table), -1) for name, table in values.items()}
    rows |= {name: table.reshape(1, -1) for name, table in workings["constants"].items()}
    singles = {
        (name, index): rows[name][:, int(index or 0)]
        for name, index, _ in uses
        if index or rows[name].shape[1] == 1
    }
    for name in values.keys() - IN_THE_RUN - {name for name, index in singles if index}:
        is_single = (name, "") in singles
        table = rounded(
            rows[name], MATRIX_DIGITS if values[name].ndim > 2 and not is_single else DIGITS
        )
        if is_single:
            for other in [np.ones(1), *(singles[key] for key in singles if key != (name, ""))]:
                alike = np.isclose(singles[name, ""], other, rtol=ALIKE, atol=0)
                table[alike] = rows[name][alike]
        if all(when == "moves" for used, _, when in uses if used == name):
            table[~updated] = np.nan
        values[name] = table.reshape(values[name].shape)
    return values


def rounded(numbers: Floats, digits: int) -> Floats:
    """Left alone are those written whole, and those where rounding twice could change the text.

    A number that has lost digits stays a hair off its rounded value, so that it keeps its ≈.
    """
    with np.errstate(all="ignore"):
        scale = 10.0 ** (digits - 1 - np.floor(np.log10(np.abs(numbers))))
        whole = np.round(scaled := numbers * scale)
        is_safe = (scale >= 1) & (np.abs(scaled - whole) < 0.499) & (np.abs(whole) < 10**digits)
        has_lost = np.abs(scaled - whole) > np.abs(scaled) / ROUNDING
        return np.where(is_safe, whole / scale * (1 + has_lost * 10 / ROUNDING), numbers)
