"""Finds the header, the labels and the texts among the rows of a file."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from numbers import Integral

from marginlab.data.own import MAX_NAME, plain_name
from marginlab.data.reading.cells import SIDES, Class, class_of, tidy
from marginlab.data.reading.classes import MAX_CLASSES, MAX_SPELLINGS
from marginlab.data.reading.grid import LONGEST_CELL, TEXT, Budget
from marginlab.data.reading.notes import Note, listed, refusal, skipped
from marginlab.data.reading.roles import ID_NAME, LABEL_NAME, OUTCOME_NAME, SPLIT_VALUE
from marginlab.data.reading.text_rows import (
    LETTER,
    LIKELY,
    MOST_TITLE_ROWS,
    SAMPLE_COLUMNS,
    SAMPLE_ROWS,
    Row,
    Rows,
    best_likeness,
    is_usual_label,
    likeness,
)

TEXT_NAME = re.compile(
    r"(.* )?(texts?|messages?|body|content)|sentences?|reviews?|comments?|tweets?|sms|e?mail"
    r"|documents?|phrase|本文|文章?|テキスト|メッセージ|内容|レビュー|コメント"
)
CLASS_NAME = re.compile(rf"{LABEL_NAME.pattern}|y|sentiment|polarity|判定|極性")
LONGEST_HEADING = 3  # words
FEW_ROWS = 8
FEW_CLASSES = 5

Column = int | str


@dataclass(frozen=True)
class Wishes:
    text: Column | None = None
    label: Column | None = None
    header: bool | None = None
    classes: frozenset[Class] = frozenset()  # those that the caller has named


@dataclass(frozen=True)
class Labelled:
    texts: list[str]
    labels: list[str]
    numbers: list[int]  # of the rows
    column: str  # the name of the labels' column
    notes: list[Note]


@dataclass(frozen=True)
class Layout:
    width: int
    text: int  # the column that takes a row's surplus cells
    separator: str

    def fitted(self, row: Row) -> Row:
        if len(row) == self.width:
            return row
        row = row[: max(self.width, len(row) - trailing_blanks(row))]
        if len(row) <= self.width:
            return row + [""] * (self.width - len(row))
        end = self.text + 1 + len(row) - self.width
        return [*row[: self.text], self.separator.join(row[self.text : end]), *row[end:]]

    def columns(self, rows: Iterable[Row]) -> list[Sequence[str]]:
        return list(zip(*map(self.fitted, rows), strict=True))


def labelled(rows: Rows, wishes: Wishes) -> Labelled:
    parted = [row for row in spread(rows.cells) if len(row) > 1]
    if 2 * len(parted) <= len(spread(rows.cells)) and best_likeness(parted) < LIKELY:
        raise refusal("texts_alone", row=str(rows.numbers[0]))
    blank_columns = drop_blank_ends(rows)
    at = None if wishes.header is False else named_header(rows, wishes)
    if at is None and wishes.header is not False:
        at = unnamed_header(rows, wishes)
    heading = [] if at is None else rows.cells[at]
    headings = [plain_name(cell) for cell in rows.values(heading)]
    start = first_row(rows, wishes) if at is None else at + 1
    # Files that were put end to end repeat their header.
    body = [k for k in range(start, len(rows.cells)) if rows.cells[k] != heading]
    if not body:
        raise refusal("no_rows")
    cells, numbers = [rows.cells[k] for k in body], [rows.numbers[k] for k in body]

    layout = layout_of(rows, spread(cells), headings, wishes)
    Budget().table(len(cells), layout.width, TEXT)
    headings = (headings + [""] * layout.width)[: layout.width]
    columns = layout.columns(cells)
    label = label_column(rows, columns, headings, layout.text, wishes, numbers[0])
    texts = list(columns[layout.text])
    if layout.separator not in ("", "\t") and all(text.startswith((" ", '"')) for text in texts):
        texts = [text.strip(" ") for text in texts]  # written as `spam, Win now`
    texts = [rows.value(text) for text in texts]

    others = [k for k in range(layout.width) if k not in (label, layout.text)]
    unused = [k for k in others if any(map(str.strip, columns[k]))]
    blank = sorted({*others} - {*unused}) + [layout.width + k for k in range(blank_columns)]
    empty = sorted({*range(rows.numbers[start], numbers[-1])} - {*rows.numbers})
    joined = [
        number
        for number, row in zip(numbers, cells, strict=True)
        if len(row) > layout.width and len(row) - trailing_blanks(row) > layout.width
    ]
    spanning = [number for number, text in zip(numbers, texts, strict=True) if "\n" in text]
    label_name = name(headings, label)
    notes = [
        *rows.notes,
        *skipped("title", rows.numbers[: start if at is None else at]),
        Note("no_header") if at is None else Note("header", {"row": str(rows.numbers[at])}),
        *skipped("repeated_header", sorted({*rows.numbers[start:]} - {*numbers})),
        *skipped("empty", empty),
        Note("text_columns", {"text": name(headings, layout.text), "label": label_name}),
        *(
            Note(key, {"names": listed(name(headings, k) for k in left_out)})
            for key, left_out in (("other_columns", unused), ("empty_columns", blank))
            if left_out
        ),
        *(
            Note(key, {"rows": listed(kept)})
            for key, kept in (("joined", joined), ("spanning", spanning if rows.quoting else []))
            if kept
        ),
    ]
    return Labelled(texts, rows.values(list(columns[label])), numbers, label_name, notes)


def trailing_blanks(row: Row) -> int:
    return next((k for k, cell in enumerate(reversed(row)) if cell.strip()), len(row))


def filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def drop_blank_ends(rows: Rows) -> int:
    """Removes the empty cells that end every row but a title, and counts them."""
    sample = [row for row in spread(rows.cells) if filled(row) > 1]
    padded = min((len(row) for row in sample if trailing_blanks(row)), default=0)
    count = min((trailing_blanks(row) for row in sample if len(row) >= padded), default=0)
    for row in rows.cells if count else []:
        del row[max(2, len(row) - min(count, trailing_blanks(row))) :]
    return count


def spread(cells: list[Row]) -> list[Row]:
    """The first rows, and some from all through the file, which may be sorted by class."""
    return cells[:MOST_TITLE_ROWS] + cells[MOST_TITLE_ROWS :: 1 + len(cells) // SAMPLE_ROWS]


def name(headings: Row, k: int) -> str:
    return headings[k] if k < len(headings) and headings[k] else f"#{k}"


def words_of(heading: str) -> str:
    apart = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:LONGEST_CELL])
    return " ".join(re.split(r"[\s_.:#-]+", tidy(apart))).strip()


def named(headings: Row, pattern: re.Pattern[str]) -> list[int]:
    return [k for k, heading in enumerate(headings) if pattern.fullmatch(words_of(heading))]


def key_of(cell: str) -> Class | None:
    return class_of(cell) if len(cell) <= LONGEST_CELL else None


def named_header(rows: Rows, wishes: Wishes) -> int | None:
    """A row that names the labels or the texts, and has no data above it."""
    sample = [rows.values(row[:SAMPLE_COLUMNS]) for row in spread(rows.cells)]
    asked = {tidy(wish) for wish in (wishes.text, wishes.label) if isinstance(wish, str)}
    for at, row in enumerate(sample[:MOST_TITLE_ROWS]):
        if filled(row) < 2:
            continue
        if asked and asked <= set(map(tidy, rows.values(rows.cells[at]))):
            return at
        below = [other for other in sample[at + 1 :] if other != row]
        is_data = False
        for k, cell in enumerate(row):
            if (key := key_of(cell)) is not None:
                under = {key_of(other[k]) for other in below if k < len(other)} - {None}
                # A column of 0 and 1 may well be called "spam".
                heads_flags = key not in SIDES and bool(under) and under <= SIDES.keys()
                is_label = is_usual_label(cell) or key in wishes.classes
                is_data |= key in under or (is_label and not heads_flags)
        if is_data:
            return None
        short = [cell if len(cell.split()) <= LONGEST_HEADING else "" for cell in row]
        has_label, has_text = named(short, CLASS_NAME), named(short, TEXT_NAME)
        # A text such as "nice message" is no heading, unless the classes are whole without it.
        if (has_label and has_text) or (
            (has_label or has_text) and short == row and len(below) > 1
        ):
            return at
    return None


def glanced_labels(rows: Rows) -> list[str]:
    """The likeliest labels of a sample of rows, before the top of the table is known."""
    sample = spread(rows.cells)
    layout = layout_of(rows, sample, [], Wishes())
    columns = layout.columns(sample)
    del columns[layout.text]
    return rows.values(list(max(columns[:SAMPLE_COLUMNS] + columns[-1:], key=likeness)))


def first_of_a_class(labels: list[str], wishes: Wishes) -> int:
    """The first row with a label that is familiar or recurs; 0 unless there are two such labels."""
    keys = list(map(key_of, labels))
    counts = Counter(keys)
    settled = {
        key
        for key, cell in zip(keys, labels, strict=True)
        if key is not None and (counts[key] > 1 or is_usual_label(cell) or key in wishes.classes)
    }
    if len(settled | wishes.classes) < 2:
        return 0
    return next((k for k, key in enumerate(keys[:MOST_TITLE_ROWS]) if key in settled), 0)


def unnamed_header(rows: Rows, wishes: Wishes) -> int | None:
    """A row of short names, just above the first row of a class."""
    labels = glanced_labels(rows)
    top = first_of_a_class(labels, wishes)
    if top and labels[top - 1] and filled(row := rows.values(rows.cells[top - 1])) > 1:
        # Among a few rows, it could as well be the only text of its class.
        stands_out = len(labels) - top >= FEW_ROWS or all(map(is_usual_label, labels[top:]))
        if wishes.header or (stands_out and all(map(could_be_heading, row))):
            return top - 1
    if wishes.header:
        return next((k for k, row in enumerate(rows.cells) if filled(row) > 1), 0)
    return None


def could_be_heading(cell: str) -> bool:
    is_short = len(cell) <= MAX_NAME and len(cell.split()) <= LONGEST_HEADING
    is_sentence = cell.endswith((".", "!", "。", "！")) and tidy(cell) not in ("no.", "nr.")
    return is_short and not is_sentence and not isinstance(key_of(cell), float)


def first_row(rows: Rows, wishes: Wishes) -> int:
    """Without a header, a title is a lone cell, a comment, or is set off by an empty row."""
    top = first_of_a_class(glanced_labels(rows), wishes)
    for k, row in enumerate(rows.cells[:MOST_TITLE_ROWS]):
        is_set_off = k < top and rows.numbers[top] > rows.numbers[top - 1] + 1
        is_comment = k < top and row[0].startswith("# ")
        # Padded with empty cells, it could be a text that lacks its label.
        is_lone = len(row) == 1 and not is_usual_label(row[0])
        if k < top and filled(row) == 1 and row[0].strip():
            is_lone |= likeness([other[0] for other in spread(rows.cells[top:])]) > LIKELY
        if not (is_lone or is_comment or (is_set_off and filled(row) == 1)):
            return k
    return 0


def position(wish: Column, headings: Row, width: int) -> int:
    headings = (headings + [""] * width)[:width]
    if isinstance(wish, Integral) and 0 <= int(wish) < width:
        return int(wish)
    for spelling in (str, tidy):
        asked = spelling(plain_name(wish))
        found = [k for k in range(width) if spelling(name(headings, k)) == asked]
        if len(found) > 1:
            raise refusal("twin_columns", name=plain_name(wish), names=listed(found))
        if found:
            return found[0]
    names = listed(name(headings, k) for k in range(width))
    raise refusal("no_column", name=plain_name(wish), names=names)


def layout_of(rows: Rows, sample: list[Row], headings: Row, wishes: Wishes) -> Layout:
    """The width and the text's column that leave the clearest labels in the other columns."""
    widths = widths_of(sample, headings, wishes, rows.separator)
    layouts = [
        Layout(width, text, rows.separator)
        for width in widths
        for text in text_columns(sample, headings, width, wishes)
    ]

    def merit(layout: Layout) -> tuple[float, int, int]:
        fitted = list(map(layout.fitted, sample))
        others = [row[: layout.text] + row[layout.text + 1 :] for row in fitted]
        length = sum(prose(row[layout.text]) for row in fitted)
        return round(best_likeness(others), 6), -widths.index(layout.width), length

    layout = max(layouts, key=merit)
    if headings or rows.separator not in (",", ";") or (wishes.text, wishes.label) != (None, None):
        return layout
    return rejoined(layout, sample)


def widths_of(sample: list[Row], headings: Row, wishes: Wishes, separator: str) -> list[int]:
    """The likeliest first. A row may be longer than the table, as a text holds the separator."""
    lengths = Counter(len(row) for row in sample if len(row) > 1) or Counter([2])
    if headings:
        if lengths.keys() == {len(headings)}:
            return [len(headings)]
        return [max(2, len(headings) - trailing_blanks(headings))]
    common = min((n for n in lengths if 10 * lengths[n] >= lengths.total()), default=min(lengths))
    if separator and common > SAMPLE_COLUMNS and len(lengths) > 1:  # long texts, full of commas
        common = 2
    needed = max(int(k) + 1 if isinstance(k, Integral) else 2 for k in (wishes.text, wishes.label))
    widths = dict.fromkeys([common, min(lengths), lengths.most_common(1)[0][0]])
    return [width for width in widths if width >= needed] or [max(lengths)]


def text_columns(sample: list[Row], headings: Row, width: int, wishes: Wishes) -> list[int]:
    """The few that could hold the texts."""
    if wishes.text is not None:
        return [position(wishes.text, headings, width)]
    label = None if wishes.label is None else position(wishes.label, headings, width)
    free = [k for k in range(width) if k != label]
    class_named = named(headings, CLASS_NAME)[:1]
    free = [k for k in free if k not in class_named] or free
    lengths = {k: sum(prose(row[k]) for row in sample if k < len(row)) for k in free}
    longest = sorted(free, key=lambda k: -lengths[k])
    # A column of comments beside the texts is mostly empty.
    by_name = set(named(headings, TEXT_NAME))
    fitting = [k for k in longest if k in by_name and 4 * lengths[k] >= lengths[longest[0]]]
    return fitting[:1] or longest[:3]


def prose(cell: str) -> int:
    """The length of a cell, unless it is a number, a date or a code."""
    start = cell[:LONGEST_CELL].strip()
    is_code = start.isascii() and " " not in start and any(map(str.isdigit, start))
    return len(cell) if LETTER.search(start) and not is_code else 0


def rejoined(layout: Layout, sample: list[Row]) -> Layout:
    """Where every text holds a comma, only the space after it shows that it parts no columns."""
    columns = layout.columns(sample)
    others = [k for k in range(layout.width) if k != layout.text]
    label = max(others, key=lambda k: likeness(columns[k]))

    def runs_on(left: int) -> bool:
        if not 0 <= left < layout.width - 1 or label in (left, left + 1):
            return False
        pairs = list(zip(columns[left], columns[left + 1], strict=True))
        if any(a.endswith('"') and a.lstrip().startswith('"') for a, _ in pairs):
            return False
        return 2 * sum(bool(b[:1] == " " and prose(a) and prose(b)) for a, b in pairs) >= len(pairs)

    first = last = layout.text
    while runs_on(first - 1):
        first -= 1
    while runs_on(last):
        last += 1
    return Layout(layout.width - (last - first), first, layout.separator)


def label_column(
    rows: Rows, columns: list[Sequence[str]], headings: Row, text: int, wishes: Wishes, row: int
) -> int:
    if wishes.label is not None:
        if (label := position(wishes.label, headings, len(columns))) == text:
            raise refusal("text_is_label")
        return label
    others = [k for k in range(len(columns)) if k != text]
    if len(others) == 1 and likeness(columns[others[0]][:SAMPLE_ROWS]) > LIKELY:
        return others[0]  # the rows that spoil it can then be named
    by_name = [k for k in named(headings, CLASS_NAME) if k != text]
    if len(by_name) == 1:
        return by_name[0]
    ids = named(headings, ID_NAME)
    counts = {k: class_counts(rows, columns[k]) for k in by_name or others if k not in ids}
    found = [k for k, classes in counts.items() if could_be_labels(classes, len(counts) == 1)]
    outcomes = named(headings, OUTCOME_NAME)
    for is_better in (
        lambda k: 2 * counts[k].total() > len(columns[k]),
        lambda k: not all(SPLIT_VALUE.fullmatch(str(key)) for key in counts[k]),
        lambda k: bool(wishes.classes & counts[k].keys()),
        lambda k: wishes.classes <= counts[k].keys(),
        lambda k: len(counts[k]) > 1,
        lambda k: max(counts[k].values()) > 1 or all(is_usual_label(str(c)) for c in counts[k]),
        lambda k: not counts_rows(counts[k]),
        lambda k: k in outcomes and len(counts[k]) == 2 and headings[k].lower() != "category",
    ):
        found = list(filter(is_better, found)) or found
    if len(found) == 1:
        return found[0]
    offered = found or [k for k in others if any(map(str.strip, columns[k]))]
    names = listed(name(headings, k) for k in offered)
    choices = tuple(
        headings[k] if headings[k] and headings.count(headings[k]) == 1 else k for k in offered
    )
    if found:
        raise refusal("which_label", names=names, about="label", choices=choices)
    if not offered:
        raise refusal("texts_alone", row=str(row))
    value = plain_name(columns[offered[0]][0])
    raise refusal(
        "no_label_column", names=names, row=str(row), value=value, about="label", choices=choices
    )


def class_counts(rows: Rows, column: Sequence[str]) -> Counter[Class]:
    """Empty if there are far too many."""
    counts: Counter[Class] = Counter()
    spellings = Counter(column)
    for cell, count in spellings.items() if len(spellings) <= MAX_SPELLINGS else ():
        if (key := key_of(rows.value(cell))) is not None:
            counts[key] += count
    return counts


def counts_rows(classes: Counter[Class]) -> bool:
    return max(classes.values()) == 1 and all(isinstance(key, float) for key in classes)


def could_be_labels(classes: Counter[Class], is_alone: bool) -> bool:
    """The only column beside the texts needs less: in a short file, no label may recur."""
    if not 0 < len(classes) <= MAX_CLASSES:
        return False
    if 2 * len(classes) <= classes.total():
        return True
    words = max(len(str(key).split()) for key in classes)
    if len(classes) <= 2:
        return words <= LONGEST_HEADING
    is_few = len(classes) <= FEW_CLASSES
    if max(classes.values()) > 1:
        return is_alone or is_few
    return is_alone and is_few and words == 1 and not counts_rows(classes)
