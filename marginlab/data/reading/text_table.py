"""Finds the table in a grid of labelled texts, whose texts may hold the separator itself."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np

from marginlab.data.corpus import MAX_TEXTS
from marginlab.data.own import MAX_NAME, plain_name
from marginlab.data.reading.cells import (
    LETTER,
    SIDES,
    class_of,
    is_code,
    is_usual_label,
    marks_of,
    tidy,
)
from marginlab.data.reading.columns import FEW_ROWS, LABEL_NAME, words_of
from marginlab.data.reading.grid import TEXT, Budget, Grid, Kind, check_shape
from marginlab.data.reading.notes import Note, listed, refusal, skipped
from marginlab.data.reading.table import MOST_TITLE_ROWS, Table

TEXT_NAME = re.compile(
    r"(.* )?(texts?|messages?|body|content)|sentences?|reviews?|comments?|tweets?|sms|e?mail"
    r"|documents?|phrase|本文|文章?|テキスト|メッセージ|内容|レビュー|コメント"
)
CLASS_NAME = re.compile(rf"{LABEL_NAME.pattern}|y|sentiment|polarity|判定|極性")
LIKELY = 0.6  # a `likeness` that only labels reach
SAMPLE_ROWS, SAMPLE_COLUMNS = 200, 30

Row = list[str]


def likeness(cells: Sequence[str]) -> float:
    """How much a column looks like labels, from 0 to 1: they are short, and familiar or recur."""
    counts = Counter(tidy(cell) for cell in cells if cell.strip() and len(cell) <= MAX_NAME)
    worth = (
        count * (1 if is_usual_label(cell) else 0.9 if count > 1 else 0.2 if " " in cell else 0.4)
        for cell, count in counts.items()
    )
    return sum(worth) / max(1, len(cells))


def promise(rows: Sequence[Row]) -> int:
    worded = [row for row in rows if filled(row) > 1 and LETTER.search("".join(row))]
    has_labels = any(likeness(cells) > LIKELY for cells in zip(*worded, strict=True))
    return len(worded) if has_labels else min(len(worded), 1)


TEXTS = Kind("texts", promise)


def filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def sampled(rows: list[Row]) -> list[Row]:
    """The first rows, and some from all through the file, which may be sorted by class."""
    return rows[:MOST_TITLE_ROWS] + rows[MOST_TITLE_ROWS :: 1 + len(rows) // SAMPLE_ROWS]


def prose(cell: str) -> int:
    """The length of a cell, unless it is a number, a date or a code."""
    return len(cell) if LETTER.search(cell) and not is_code(cell) else 0


def named(headings: Sequence[str], pattern: re.Pattern[str]) -> list[int]:
    return [k for k, name in enumerate(headings) if pattern.fullmatch(words_of(name[:200]))]


def text_table(
    grid: Grid, header: bool | None, names: Collection[str], classes: Collection[object]
) -> Table:
    """The user has named the columns in `names`, and these `classes`."""
    lines = dict(grid.lines(strip=False))
    if len(lines) > MAX_TEXTS + MOST_TITLE_ROWS:
        raise refusal("many_texts", limit=MAX_TEXTS)
    if not lines:
        raise refusal("empty")
    numbers, rows = [*lines], [*lines.values()]
    parted = [row for row in sampled(rows) if len(row) > 1]
    if 2 * len(parted) <= len(sampled(rows)) and not ends_in_labels(parted):
        raise refusal("texts_alone", row=str(numbers[0]))
    top = not grid.names and top_of(rows, grid.separator, header, names, classes)
    start, has_header = top or (0, False)
    heading = rows[start] if has_header else [*grid.names]
    # Files that were put end to end repeat their header.
    body = [n for n in numbers[start + has_header :] if not has_header or lines[n] != heading]
    if not body:
        raise refusal("no_rows")
    width, text = layout_of(sampled([lines[n] for n in body]), heading, grid.separator)
    Budget().table(len(grid.rows), width, TEXT)
    cells = [[""] * width] * len(grid.rows)
    for n in body:
        cells[n - 1] = fitted(lines[n], width, text, grid.separator)

    joined = [n for n in body if any(map(str.strip, lines[n][width:]))]
    spanning = [n for n in body if grid.separator and "\n" in "".join(lines[n])]
    notes = [
        *grid.notes,
        *skipped("title", numbers[:start]),
        *[Note("header", {"row": str(numbers[start])})] * has_header,
        *[Note("no_header")] * (not heading),
        *skipped("repeated_header", sorted({*numbers[start + has_header :]} - {*body})),
        *skipped("empty", sorted({*range(body[0], body[-1])} - lines.keys())),
        *[Note("joined", {"rows": listed(joined)})] * bool(joined),
        *[Note("spanning", {"rows": listed(spanning)})] * bool(spanning),
    ]
    headings = tuple(map(plain_name, (heading + [""] * width)[:width]))
    return Table(
        Grid(np.array(cells, dtype=object)), np.array(body) - 1, headings, notes=tuple(notes)
    )


def ends_in_labels(rows: list[Row]) -> bool:
    return any(likeness([row[end] for row in rows]) > LIKELY for end in (0, -1))


def length(row: Row) -> int:
    """Without the empty cells at its end."""
    return next((k + 1 for k in reversed(range(len(row))) if row[k].strip()), 0)


def fitted(row: Row, width: int, text: int, separator: str) -> Row:
    """A row's surplus cells are parts of its text."""
    if len(row) <= width or (end := length(row)) <= width:
        return row[:width] + [""] * (width - len(row))
    after = end - (width - text - 1)
    return [*row[:text], separator.join(row[text:after]), *row[after:end]]


def columns_of(rows: list[Row], width: int, text: int, separator: str) -> list[tuple[str, ...]]:
    check_shape(len(rows), width)
    return [*zip(*(fitted(row, width, text, separator) for row in rows), strict=True)]


def layout_of(sample: list[Row], heading: Row, separator: str) -> tuple[int, int]:
    """The table's width, and the place for the text that leaves the clearest labels beside it."""
    lengths = Counter(length(row) for row in sample if filled(row) > 1)
    if not separator or len({len(row) for row in [heading, *sample] if filled(row) > 1}) == 1:
        width = max(2, length(heading), *lengths)
    elif heading:
        width = max(2, length(heading))
    else:
        width = min((n for n in lengths if 10 * lengths[n] >= lengths.total()), default=2)
        width = 2 if width > SAMPLE_COLUMNS else width  # These are long texts, full of commas.

    def merit(text: int) -> tuple[float, int]:
        others = columns_of(sample, width, text, separator)
        letters = sum(map(prose, others.pop(text)))
        return round(max(map(likeness, others[:SAMPLE_COLUMNS] + others[-1:])), 6), letters

    first = last = max(range(min(width, SAMPLE_COLUMNS)), key=merit)
    columns = columns_of(sample, width, first, separator)

    def runs_on(k: int) -> bool:
        """Where every text holds a comma, only the space after it shows that it is the text's."""
        if not 0 <= k < width - 1 or max(map(likeness, columns[k : k + 2])) > LIKELY:
            return False
        pairs = zip(columns[k], columns[k + 1], strict=True)
        return 2 * sum(
            bool(prose(a) and prose(b) and re.match(' [^"]', b)) for a, b in pairs
        ) >= len(sample)

    while not heading and separator in (",", ";") and width - (last - first) > 2:
        if runs_on(last):
            last += 1
        elif runs_on(first - 1):
            first -= 1
        else:
            break
    return width - (last - first), first


def top_of(
    rows: list[Row],
    separator: str,
    header: bool | None,
    names: Collection[str],
    classes: Collection[object],
) -> tuple[int, bool]:
    """The row at which the table starts, and whether that is a header."""
    sample = sampled(rows)
    width, text = layout_of(sample[len(sample) > 2 :], [], separator)  # It may have a title.
    columns = columns_of(sample, width, text, separator)
    likeliest = max(columns[:text] + columns[text + 1 :], key=likeness)
    labels = [cell.strip()[:MAX_NAME] for cell in likeliest]
    first = first_of_a_class(labels, sample, classes)
    parted = [k for k, row in enumerate(sample[:MOST_TITLE_ROWS]) if filled(row) > 1]

    def is_header(k: int) -> bool:
        short = [cell for cell in map(str.strip, sample[k]) if could_be_heading(cell)]
        known = bool(named(short, CLASS_NAME)) + bool(named(short, TEXT_NAME))
        if known == 2 or (names and {*map(tidy, names)} <= {*map(tidy, sample[k])}):
            return True
        # Among a few rows, one that is only short could as well be the only text of its class.
        is_odd = len(sample) > FEW_ROWS / 2 or all(map(is_usual_label, labels[k + 1 :]))
        stands_out = k + 1 == first and len(sample[k]) >= width and (is_odd or bool(header))
        stands_out = stands_out and bool(labels[k])
        return len(short) == len(sample[k]) and (stands_out or (known > 0 and len(rows) > k + 2))

    above = [k for k in parted if first is None or k < first]
    if header is not False and (found := [*filter(is_header, above)] or parted * bool(header)):
        return found[0], True

    def is_title(k: int) -> bool:
        """A lone cell that is padded with empty ones could be a text that lacks its label."""
        is_lone = len(sample[k]) == 1 or (filled(sample[k]) == 1 and likeliest is columns[0])
        is_lone = is_lone and bool(sample[k][0].strip()) and not is_usual_label(sample[k][0])
        is_odd = len(sample[k]) < width or sample[k][0].startswith("# ")
        return is_lone or (is_odd and first is not None and k < first)

    return next((k for k in range(len(sample[:MOST_TITLE_ROWS])) if not is_title(k)), 0), False


def first_of_a_class(labels: list[str], rows: list[Row], classes: Collection[object]) -> int | None:
    """The first row whose label is familiar, recurs or was named. No header is below it."""
    keys = [*map(class_of, labels)]
    counts = Counter(dict(zip(map(tuple, rows), keys, strict=True)).values())
    wanted = {class_of(str(each)) for each in classes}
    for k, key in enumerate(keys[:MOST_TITLE_ROWS]):
        below = set(keys[k + 1 :])
        heads_flags = key not in SIDES and bool(below) and below <= SIDES.keys()  # "spam" over 0, 1
        is_known = is_usual_label(labels[k]) or key in wanted
        if key is not None and (counts[key] > 1 or (is_known and not heads_flags)):
            return k
    return None


def could_be_heading(cell: str) -> bool:
    is_sentence = cell.endswith((".", "!", "。", "！")) and tidy(cell) not in ("no.", "nr.")
    return len(cell) <= MAX_NAME and len(cell.split()) <= 3 and not (is_sentence or marks_of(cell))
