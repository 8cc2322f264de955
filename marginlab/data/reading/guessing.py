"""Which columns are the label and the features, if the user has not said, and what else may be."""

from collections.abc import Collection

import numpy as np

from marginlab.data.reading.cells import class_of, number
from marginlab.data.reading.columns import (
    COUNTER_NAME,
    DATE_NAME,
    FEW_CLASSES,
    FEW_ROWS,
    ID_NAME,
    OUTCOME_NAME,
    Column,
    Look,
)
from marginlab.data.reading.table import Table

# Poor features, in the order in which they will do if there are no better.
FLAWS = ("two_valued", "sparse", "maybe_id", "date", "id", "constant", "split")
# As a spreadsheet counts days, as 20240131, and as Unix counts seconds.
DATES = (25_000, 60_000), (19_000_000, 21_000_000), (1e8, 1e13)


def label_candidates(
    table: Table, taken: Collection[int] = (), classes: Collection[object] = (), many: bool = False
) -> list[int]:
    """The likeliest label, then each other column that could as well be it.

    The user may have `taken` columns for another use, named `classes`, or asked for `many` classes.
    """
    if table.grid.label is not None and table.grid.label not in taken:
        return [table.grid.label]
    every = list(table.columns.values())
    plain = [column for column in every if not column.is_split] or every
    first = next((column for column in plain if flaw_of(table, column) != "id"), plain[0])
    ends, numeric = (plain[0], first, plain[-1]), sum(column.is_numeric for column in every)
    named = {class_of(str(int(key) if isinstance(key, bool) else key)) for key in classes}

    def look(column: Column) -> Look:
        if column.is_sparse or column.is_split:
            return Look.MEASURED
        is_listing = many and column is plain[-1] and column.lists_classes
        is_several = column in ends and column.look == Look.REPEATED and column.is_well_filled
        return Look.CLASSES if is_listing or is_several else column.look

    def is_spare(*columns: Column) -> bool:
        """Whether two features are left without them."""
        return bool(taken) or numeric - sum(column.is_numeric for column in columns) >= 2

    def rank(column: Column) -> tuple[object, ...]:
        is_classes = look(column) == Look.CLASSES and not column.is_coordinate
        return (
            column.is_named_label and column.look > Look.MEASURED,
            is_classes or (column.can_be_label and not column.is_split),
            is_spare(column),
            named <= column.classes.keys(),
            is_classes and many and len(column.classes) > 2,
            is_classes and bool(OUTCOME_NAME.fullmatch(column.name)),
            is_classes,
            look(column),
            column in ends,
            not column.is_numeric,
            len(column.classes) == 2,
            column.is_signed + (column.is_signed and -1 in column.classes),
            column.position,
        )

    def is_rival(column: Column) -> bool:
        sizes = column.classes.values()
        if column.is_sparse or column.is_split or not named <= column.classes.keys():
            return False
        if column.is_named_label:
            return not best.is_named_label or column.look > Look.MEASURED
        if best.is_named_label:
            return bool(OUTCOME_NAME.fullmatch(column.name)) and len(sizes) == 2 < len(best.classes)
        if column.look < Look.REPEATED or not 2 <= len(sizes) <= FEW_CLASSES:
            return False
        if not column.is_numeric:
            return column.look == Look.CLASSES
        # A column of numbers is likelier to be a feature, so it needs more to speak for it.
        is_flag = column.is_signed or column.classes.keys() == {1, 2}
        if not is_spare(column, best):
            is_truth_table = all(len(other.classes) <= 2 for other in every)
            is_alike = column.classes.keys() == best.classes.keys() or not best.is_numeric
            is_placed = column in ends and not column.is_coordinate
            return is_flag and is_alike and is_placed and not is_truth_table
        if len(sizes) > 2:
            is_placed = column is plain[-1] or (column in ends and best is not plain[-1])
            return is_placed and 2 * len(sizes) <= column.count and -1 not in best.classes
        is_lopsided = min(sizes) < column.count / 50 and column not in ends
        return (is_flag or column.count > FEW_ROWS) and not is_lopsided

    free = [column for column in every if column.position not in taken] or every
    best, *others = sorted(free, key=rank, reverse=True)
    return [column.position for column in (best, *filter(is_rival, others))]


def flaw_of(table: Table, column: Column) -> str:
    """Why a column makes a poor feature: one of `FLAWS`, or empty if it does not."""
    if column.is_split:
        return "split"
    if ID_NAME.fullmatch(column.name):
        return "id"
    if len(column.classes) <= 1:
        return "constant"
    if column.is_numeric and len(values := column.numbers):
        is_date = any(low < values.min() and values.max() < high for low, high in DATES)
        if is_date and DATE_NAME.fullmatch(column.name):
            return "date"
        if column.is_whole and (flaw := id_flaw(table, column)):
            return flaw
    if column.is_sparse:
        return "sparse"
    # In a few rows, having two values says nothing.
    return "two_valued" if len(column.classes) == 2 and column.count > FEW_ROWS else ""


def id_flaw(table: Table, column: Column) -> str:
    """For whole numbers: `id`, `maybe_id` if they could also be measurements, or empty."""
    values, name, is_first = column.numbers, column.name, column.position == min(table.columns)
    if COUNTER_NAME.fullmatch(name):
        return "id"
    if len(column.classes) <= 0.8 * column.count or values.min() < 0:
        return ""
    if column.is_named_id or (is_first and not name and any(table.headings)):
        return "id"
    if column.is_coordinate and table.grid.label is not None:
        return ""

    rises = bool((np.diff(values) > 0).all())
    if len(column.classes) == column.count and np.ptp(values) < 2 * len(table.rows):
        counts_rows = rises and (values[0] <= 1 or np.ptp(values) < len(table.rows))
        if counts_rows and (column.count >= 10 or (is_first and not name)):
            return "id"
        if is_first and column.count >= 30:
            return "id"
        if is_first and rises and not column.is_coordinate:
            return "maybe_id"

    # Long numbers at the start of the row, and not round ones as prices and salaries are.
    if not is_first or np.median(values) < 1_000 or not (values % 10).any():
        return ""
    if name:
        same_length = np.ptp(np.floor(np.log10(values + 0.5))) == 0
        return "maybe_id" if same_length and values.min() >= 100_000 else ""
    second = table.columns.get(column.position + 1)
    before_label = second is not None and not second.is_numeric
    return "id" if before_label or np.median(values) >= 100_000 else "maybe_id"


def two_features(table: Table, label: int) -> tuple[list[int], dict[int, str]]:
    """The first two good columns of numbers, and the flaw, if any, of each of the others."""
    flaws = {k: flaw_of(table, c) for k, c in table.columns.items() if c.is_numeric and k != label}
    usable = [k for k in flaws if not ID_NAME.fullmatch(table.columns[k].name)]
    chosen = sorted(sorted(usable, key=lambda k: ("", *FLAWS).index(flaws[k]))[:2])
    return chosen, {k: flaw for k, flaw in flaws.items() if k not in chosen}


def every_feature(table: Table, label: int) -> tuple[list[int], dict[int, str]]:
    """The usable columns of numbers, and why each of the other columns is left out."""
    columns = {k: column for k, column in table.columns.items() if k != label}
    flaws = {k: flaw_of(table, c) if c.is_numeric else "text" for k, c in columns.items()}
    is_exercise = len(table.rows) <= FEW_ROWS  # There, a feature may be constant, or run 1, 2, 3.
    for k, flaw in flaws.items():
        if flaw == "two_valued" or (flaw == "constant" and (is_exercise or varies(table, k))):
            flaws[k] = "sparse" if columns[k].is_sparse else ""
    if is_exercise:
        counting = [k for k in flaws if flaws[k].endswith("id") and not columns[k].is_named_id]
        flaws |= dict.fromkeys(counting, "maybe_id" if [*flaws.values()].count("") >= 2 else "")
    chosen = [k for k, flaw in flaws.items() if not flaw]
    if not chosen:  # A poor feature is better than none.
        poor = (k for k, flaw in flaws.items() if flaw in ("constant", "sparse", "maybe_id", "id"))
        chosen = [k for k in poor if not columns[k].is_named_id]
    if own := next((matrix for matrix in table.grid.matrices if {*chosen} & {*matrix}), None):
        apart = {k for matrix in table.grid.matrices if matrix != own for k in matrix}
        chosen = [k for k in chosen if k not in apart]
    return chosen, {k: flaws[k] for k in sorted(flaws.keys() - chosen)}


def varies(table: Table, k: int) -> bool:
    """A wide table's sample is short, and may miss the few rows in which a column differs."""
    cells = set(table.grid.cells[table.rows, k].tolist())
    values = (number(cell, table.decimal) if isinstance(cell, str) else cell for cell in cells)
    return len({value for value in values if value == value}) > 1


def rival_features(
    table: Table, features: list[int], others: dict[int, str], takes_all: bool
) -> list[list[int]]:
    """Other sets: with what may be no ID after all, or from another matrix of the file."""
    count = None if takes_all else 2
    doubted = [k for k, flaw in others.items() if flaw == "maybe_id"]
    sets = [sorted([*doubted, *features])[:count]]
    for matrix in table.grid.matrices:
        if not {*features} & {*matrix}:
            sets.append([k for k in matrix if others.get(k) == ""][:count])
    return [other for other in sets if other != features and len(other) >= (count or 1)]
