"""Which columns are the label and the features, when the user has not said."""

import re

import numpy as np

from marginlab.data.reading.cells import SIDES, Class, class_of, number, tidy
from marginlab.data.reading.classes import MAX_CLASSES
from marginlab.data.reading.table import Table

LABEL_NAME = re.compile(
    r"(class[ _]?)?labels?|class(es|e)?|klasse|target|species|variety|outcome|diagnosis|category"
    r"|ラベル|クラス|分類|種類|品種|正解"
)
ID_NAME = re.compile(r"(.*[ _.])?id|index|idx|no\.?|nr\.?|row|#|unnamed: 0|.*番号")
CAMEL_ID = re.compile(r".*[a-z](Id|ID)")


def classes_in(table: Table, k: int) -> list[Class | None]:
    return [class_of(cell, table.decimal) for cell in table.samples[k]]


def guess_label(table: Table, features: tuple[int, ...] = ()) -> int:
    """The column that looks most like classes; the signs below are in order of weight."""
    used = [k for k, cells in enumerate(table.samples) if any(cells)]

    def signs(k: int) -> tuple[bool, ...]:
        cells, name = classes_in(table, k), tidy(table.headings[k])
        classes = {key for key in cells if key is not None}
        is_text = k not in table.numeric
        signed = classes <= SIDES.keys() and not {0, -1} <= classes
        whole = is_text or all(isinstance(key, str) or key.is_integer() for key in classes)
        repeats = len(classes) <= max(2, min(MAX_CLASSES, len(cells) - 1))
        binary = signed or len(classes) == 2
        return (
            len(set(table.numeric) - {k}) >= 2,  # it leaves two features
            bool(LABEL_NAME.fullmatch(name)),
            whole and repeats,
            name == "y" and binary,
            is_text or binary or len(classes) <= len(cells) / 10,
            len(classes) > 1,
            is_text or binary or k == used[-1],
            k in (used[0], used[-1]),
            is_text,
            signed,
            k == used[-1],
            None not in cells,
        )

    return max(reversed([k for k in used if k not in features] or used), key=signs)


def flaw_of(table: Table, k: int) -> str:
    """Why a column of numbers makes a poor feature: `id`, `constant`, or empty if it does not."""
    values = np.array([number(cell, table.decimal) for cell in table.samples[k]])
    values, name = values[~np.isnan(values)], table.headings[k]
    if ID_NAME.fullmatch(tidy(name)) or CAMEL_ID.fullmatch(name):
        return "id"
    distinct = len(np.unique(values))
    if distinct <= 1:
        return "constant"
    if (values % 1).any():
        return ""
    counts_rows = (np.diff(values) > 0).all() and np.ptp(values) < len(table.rows)
    serials = not name and values.min() >= 10_000 and distinct > 0.8 * len(values)
    return "id" if (counts_rows and (k == 0 or len(values) >= 10)) or (serials and k == 0) else ""


def guess_features(table: Table, label: int) -> tuple[list[int], dict[int, str]]:
    """The first two good columns of numbers, and the flaw of each one that was passed over."""
    good: list[int] = []
    flawed: dict[int, str] = {}
    for k in table.numeric:
        if k != label and len(good) < 2:
            if flaw := flaw_of(table, k):
                flawed[k] = flaw
            else:
                good.append(k)
    # With nothing better to be had, a flawed column is a feature after all.
    chosen = sorted([*good, *reversed(flawed)][:2])
    return chosen, {k: flaw for k, flaw in flawed.items() if k not in chosen}
