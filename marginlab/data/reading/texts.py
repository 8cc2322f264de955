"""Reads labelled texts: bytes → `Grid` of cells → `Table` → `Labelled` texts → `Corpus`."""

import os
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import compress
from typing import IO, Any

import numpy as np

from learners.geometry import Floats
from marginlab.cache import cached_property
from marginlab.data.corpus import MAX_TEXTS, Corpus
from marginlab.data.own import plain_name
from marginlab.data.points import DataError
from marginlab.data.reading import contents
from marginlab.data.reading.cells import LETTER, class_of, is_gap, is_usual_label, tidy
from marginlab.data.reading.classes import Labels
from marginlab.data.reading.formats import UNICODE, read_grid
from marginlab.data.reading.grid import LONGEST_CELL, Grid
from marginlab.data.reading.guessing import label_candidates
from marginlab.data.reading.notes import Note, listed, refusal, skipped
from marginlab.data.reading.table import Table, position
from marginlab.data.reading.text_table import (
    CLASS_NAME,
    LIKELY,
    TEXT_NAME,
    TEXTS,
    likeness,
    named,
    prose,
    text_table,
)
from marginlab.text import catalogue

# The rest are named "≠ sport". "not sport" could be a class of its own, and needs translating.
REST = "≠ "
QUOTED = re.compile(r'"(?:[^"]++|"")*+"')
ENDING = re.compile(r"\.(txt|csv|tsv|xlsx?|ods)$", re.IGNORECASE)

File = str | os.PathLike[str] | bytes | IO[Any]


def read_texts(
    file: File | Mapping[str, File],
    *,
    text: int | str | None = None,
    label: int | str | None = None,
    positive: object = None,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str = "utf-8-sig",
    classes: Sequence[object] | None = None,
    negative: object = None,
    leave_out: Collection[object] = (),
) -> Corpus:
    r"""Read labelled texts from delimited text, fastText or a workbook, or raise `DataError`.

    `file` may also map each class to a file of its texts. Columns go by header name or 0-based
    position. Of two labels, the larger or alphabetically later is +1; `positive` names that class,
    and sets it against the rest, but for those to `leave_out`, or against `negative` alone. For a
    file to test on, `classes` takes the `classes` of the first, and overrules both sides.
    Whatever was assumed or skipped is in the `notes` of the result.

    >>> corpus = read_texts(b"spam,Win now, or never\nham,See you at six")
    >>> corpus.texts, corpus.y.tolist(), corpus.classes
    (['Win now, or never', 'See you at six'], [1.0, -1.0], ('ham', 'spam'))
    >>> read_texts(b"Lunch?\tHAM", classes=corpus.classes).y.tolist()
    [-1.0]
    """
    names = None if classes is None else checked_classes(classes)
    expected = names or tuple(side for side in (positive, negative) if side is not None)
    choices = text, label, header, sheet, encoding, expected
    if isinstance(file, Mapping):
        found = by_class({str(k): TextFile(contents(each), *choices) for k, each in file.items()})
    else:
        found = TextFile(contents(file), *choices).labelled
    leave_out = [leave_out] if isinstance(leave_out, str) else leave_out
    return corpus_of(found, positive, negative, leave_out, names)[0]


@dataclass(frozen=True)
class Labelled:
    texts: list[str]
    labels: list[str]
    numbers: list[int]  # of the rows
    column: str  # the name of the labels' column
    notes: list[Note]

    @cached_property
    def classes(self) -> dict[object, str]:
        """Each class in its commonest spelling, in the order of the classes."""
        labels = Labels(self.labels, self.column)
        spelled = {labels.keys[cell]: cell for cell, _ in Counter(self.labels).most_common()[::-1]}
        return {key: spelled[key] for key in labels.names}

    def where(self, kept: list[bool]) -> "Labelled":
        texts, labels = [*compress(self.texts, kept)], [*compress(self.labels, kept)]
        return replace(self, texts=texts, labels=labels, numbers=[*compress(self.numbers, kept)])


@dataclass(frozen=True)
class TextFile:
    """A file and the choices about it. Each stage is there even if a later one is refused."""

    content: bytes
    text: int | str | None = None
    label: int | str | None = None
    header: bool | None = None
    sheet: str | None = None
    encoding: str = UNICODE
    classes: tuple[object, ...] = ()  # those that the user has named

    @cached_property
    def grid(self) -> Grid:
        return read_grid(self.content, TEXTS, self.sheet, self.encoding)

    @cached_property
    def table(self) -> Table:
        columns = [each for each in (self.text, self.label) if isinstance(each, str)]
        return text_table(self.grid, self.header, columns, self.classes)

    @cached_property
    def text_column(self) -> int:
        """The one that is named for texts, unless it is mostly empty; or else the longest."""
        headings = self.table.headings
        if self.text is not None:
            return position(headings, self.text)
        columns = self.table.columns
        lengths = Counter({k: sum(map(prose, column.cells)) for k, column in columns.items()})
        fitting = [k for k in named(headings, TEXT_NAME) if 8 * lengths[k] >= lengths.total()]
        likeliest = sorted(columns, key=lambda k: likeness(columns[k].cells))[1:][-1:]
        label = named(headings, CLASS_NAME) if self.label is None else [self.label_column]
        return max(
            range(len(headings)),
            key=lambda k: (k not in label, k in fitting, k not in likeliest, lengths[k]),
        )

    @cached_property
    def label_column(self) -> int:
        """The one that is named for labels, or else the only one that looks like them."""
        table = self.table
        if self.label is not None:
            return position(table.headings, self.label)
        others = [k for k in table.columns if k != self.text_column]
        if not others:
            raise refusal("texts_alone", row=str(table.rows[0] + 1))
        found = [k for k in named(table.headings, CLASS_NAME) if k in others]
        classes = [name for name in self.classes if not str(name).startswith(REST)]
        best, *rivals = found or label_candidates(table, [self.text_column], classes)
        if rivals:
            raise refusal("which_label", names=table.names(sorted([best, *rivals])))
        column = table.columns[best]
        is_few_words = not column.is_numeric and column.lists_classes
        if found or column.can_be_label or is_few_words or likeness(column.cells) > LIKELY:
            return best
        row, value = str(table.rows[0] + 1), plain_name(column.cells[0])
        raise refusal("no_label_column", names=table.names(others), row=row, value=value)

    def cells(self, k: int) -> list[str]:
        """Whole, but for the padding of a file that is written as `spam, "Win now"`."""
        cells: list[str] = self.table.grid.cells[self.table.rows, k].tolist()
        if self.grid.separator in ("", "\t") or 2 * sum(c[:1] == " " for c in cells) < len(cells):
            return cells
        return [unquoted(cell.strip(" ")) for cell in cells]

    @cached_property
    def labelled(self) -> Labelled:
        table, text, label = self.table, self.text_column, self.label_column
        if text == label:
            raise refusal("text_is_label")
        notes = [
            *table.notes,
            Note("text_columns", {"text": table.name(text), "label": table.name(label)}),
        ]
        if unused := [k for k in table.columns if k not in (text, label)]:
            notes.append(Note("other_columns", {"names": table.names(unused)}))
        labels, numbers = [*map(str.strip, self.cells(label))], (table.rows + 1).tolist()
        return checked(Labelled(self.cells(text), labels, numbers, table.name(label), notes))


def unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if QUOTED.fullmatch(cell) else cell


def checked(found: Labelled) -> Labelled:
    if len(found.texts) > MAX_TEXTS:
        raise refusal("many_texts", limit=MAX_TEXTS)
    rows = list(zip(found.numbers, found.labels, found.texts, strict=True))
    spellings = Counter(found.labels)
    gaps = {cell for cell in spellings if is_gap(cell) or len(cell) > LONGEST_CELL}
    # A line with no separator has its text where the label should be.
    unlabelled = [
        number
        for number, label, text in rows
        if label in gaps or (not text and spellings[label] == 1 and " " in label)
    ]
    if unlabelled:
        raise refusal("missing_label", rows=listed(unlabelled), count=len(unlabelled))
    if empty := [number for number, _, text in rows if not text or text.isspace()]:
        raise refusal("empty_text", rows=listed(empty), count=len(empty))
    if not any(map(LETTER.search, found.texts)) and re.search(r"\d", found.texts[0]):
        raise refusal("only_numbers", row=str(found.numbers[0]), value=plain_name(found.texts[0]))
    return found


def class_names(file_names: Sequence[str]) -> list[str]:
    """What is left of each name without the words that all of them share.

    >>> class_names(["test_pos.txt", "test_neg.txt"]), class_names(["films.pos", "films.neg"])
    (['pos', 'neg'], ['pos', 'neg'])
    """
    words = [re.findall(r"[^\W_]+", ENDING.sub("", name)) for name in file_names]
    shared = set.intersection(*map(set, words))
    return [" ".join([word for word in each if word not in shared] or each) for each in words]


def by_class(files: Mapping[str, TextFile]) -> Labelled:
    """From a file for each class."""
    found = Labelled(
        [], [], [], "", [Note("class_files", {"names": listed(map(plain_name, files))})]
    )
    for name, file in files.items():
        rows = texts_of_class(file, name)
        found.texts.extend(rows.values())
        found.numbers.extend(rows)
        found.labels.extend([name] * len(rows))
    if not found.texts:
        raise refusal("empty")
    return checked(found)


def texts_of_class(file: TextFile, name: str) -> dict[int, str]:
    """By row. They are whole lines, unless a header or a column of labels shows a table."""
    is_table, labels = file.text is not None, set()
    with suppress(DataError):
        is_table |= bool(named(file.table.headings, TEXT_NAME))
        column = file.table.columns[file.label_column]
        is_parted = file.grid.separator != " "  # A text may well start with a 1 or a No.
        if column.is_named_label or (is_parted and all(map(is_usual_label, column.cells))):
            is_table, labels = True, set(column.classes)
    if len(labels) > 1:
        raise refusal("labelled_class_file", name=plain_name(name))
    if is_table:
        return dict(zip((file.table.rows + 1).tolist(), file.cells(file.text_column), strict=True))
    whole = read_grid(file.content, replace(TEXTS, holds="lines"), file.sheet, file.encoding)
    rows = {number: max(cells, key=len) for number, cells in whole.lines()}
    first = min(rows)
    if file.header or (
        file.header is None and TEXT_NAME.fullmatch(tidy(rows[first])) and " " not in rows[first]
    ):
        del rows[first]
    return rows


def corpus_of(
    found: Labelled,
    positive: object = None,
    negative: object = None,
    leave_out: Collection[object] = (),
    classes: tuple[str, str] | None = None,
) -> tuple[Corpus, list[Note]]:
    """The texts on two sides, and the notes in a form that can be written in any language."""
    labels = Labels(found.labels, found.column)
    # A file to test on may lack a class that is left out.
    unwanted = {class_of(str(name)) if classes else labels.find(name) for name in leave_out}
    if not classes and positive is not None and negative is not None:
        unwanted |= labels.names.keys() - {labels.find(positive), labels.find(negative)}
    is_kept = [labels.keys[cell] not in unwanted for cell in found.labels]
    kept, others = found.where(is_kept), found.where([not each for each in is_kept])
    if not kept.texts:
        raise refusal("all_left_out")
    y, names = given_sides(kept, classes) if classes else own_sides(kept, positive, negative)
    said: dict[str, object] = {"negative": plain_name(names[0]), "positive": plain_name(names[1])}
    notes = [*found.notes, Note("against_rest" if has_rest(names) else "classes", said)]
    if others.texts:
        left_out = listed(map(plain_name, others.classes.values()))
        notes += skipped("other_class", others.numbers, names=left_out)
    return Corpus(kept.texts, y, names, tuple(note.written(catalogue()) for note in notes)), notes


def checked_classes(classes: Sequence[object]) -> tuple[str, str]:
    names = tuple(map(str, classes)) if isinstance(classes, tuple | list | np.ndarray) else ()
    if names == ("", ""):  # a corpus whose classes have no names
        return "-1", "+1"
    if len(names) != 2 or len({*map(class_of, names)} - {None}) != 2:
        raise refusal("bad_class_pair", value=plain_name(classes))
    return names[0], names[1]


def has_rest(names: tuple[str, str]) -> bool:
    return names[0] == REST + names[1]


def own_sides(
    found: Labelled, positive: object, negative: object
) -> tuple[Floats, tuple[str, str]]:
    labels, spelled = Labels(found.labels, found.column), found.classes
    if len(spelled) == 1:
        rows = "–".join(map(str, dict.fromkeys([found.numbers[0], found.numbers[-1]])))
        raise refusal("one_text_class", name=plain_name(found.labels[0]), rows=rows)
    if len(spelled) > 2 and positive is None:
        rarest = spelled[min(reversed(labels.counts), key=labels.counts.__getitem__)]
        row, names = found.numbers[found.labels.index(rarest)], map(plain_name, spelled.values())
        said = {"names": listed(names), "name": plain_name(rarest), "row": str(row)}
        raise refusal("which_positive", count=len(spelled), **said)
    sides = labels.sides(negative, positive)
    high = spelled[sides.positive]
    return labels.y(sides), (spelled.get(sides.negative, REST + high), high)


def given_sides(found: Labelled, names: tuple[str, str]) -> tuple[Floats, tuple[str, str]]:
    sides = dict(zip(map(class_of, names), (-1.0, 1.0), strict=True))
    signs = {}
    for cell in dict.fromkeys(found.labels):
        if (key := class_of(cell)) not in sides and not has_rest(names):
            row = str(found.numbers[found.labels.index(cell)])
            known = listed(map(plain_name, names))
            raise refusal("unknown_label", row=row, name=plain_name(cell), names=known)
        signs[cell] = sides.get(key, -1.0)
    return np.array([signs[cell] for cell in found.labels]), names
