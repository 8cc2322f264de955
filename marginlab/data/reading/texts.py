"""Reads a file of labelled texts: bytes → `Rows` → `Labelled` texts → `Corpus`."""

import os
from collections import Counter
from collections.abc import Sequence
from typing import IO, Any

import numpy as np

from learners.geometry import Floats
from marginlab.data.corpus import MAX_TEXTS, Corpus
from marginlab.data.own import plain_name
from marginlab.data.reading import contents
from marginlab.data.reading.cells import Class, class_of, is_gap
from marginlab.data.reading.classes import Labels
from marginlab.data.reading.grid import LONGEST_CELL
from marginlab.data.reading.notes import Note, listed, refusal
from marginlab.data.reading.text_columns import Column, Labelled, Wishes, labelled
from marginlab.data.reading.text_rows import LETTER, rows_of
from marginlab.text import catalogue

# The rest are named "≠ sport". "not sport" could be a class of its own, and needs translating.
REST = "≠ "


def read_texts(
    file: str | os.PathLike[str] | bytes | IO[Any],
    *,
    text: Column | None = None,
    label: Column | None = None,
    positive: object = None,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str = "utf-8-sig",
    classes: Sequence[object] | None = None,
) -> Corpus:
    r"""Read labelled texts from tab-separated text, CSV or a workbook, or raise `DataError`.

    Columns go by header name or 0-based position. Of two labels, the larger or alphabetically
    later is +1; `positive` names that class, and sets it against the rest if there are more. For a
    file to test on, `classes` takes the `classes` of the first, and overrules `positive`.
    Whatever was assumed or skipped is in the `notes` of the result.

    >>> corpus = read_texts(b"spam,Win now, or never\nham,See you at six")
    >>> corpus.texts, corpus.y.tolist(), corpus.classes
    (['Win now, or never', 'See you at six'], [1.0, -1.0], ('ham', 'spam'))
    >>> read_texts(b"Lunch?\tHAM", classes=corpus.classes).y.tolist()
    [-1.0]
    """
    corpus, _ = corpus_reading(
        contents(file),
        text=text,
        label=label,
        positive=positive,
        header=header,
        sheet=sheet,
        encoding=encoding,
        classes=classes,
    )
    return corpus


def corpus_reading(
    content: bytes,
    *,
    text: Column | None = None,
    label: Column | None = None,
    positive: object = None,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str = "utf-8-sig",
    classes: Sequence[object] | None = None,
) -> tuple[Corpus, list[Note]]:
    """As `read_texts`, and the notes in a form that can be written in any language."""
    names = None if classes is None else checked_classes(classes)
    expected = names or ([] if positive is None else [str(positive)])
    keys = (class_of(name) for name in expected if not name.startswith(REST))
    wishes = Wishes(text, label, header, frozenset(key for key in keys if key is not None))
    found = labelled(rows_of(content, sheet, encoding), wishes)
    check_rows(found)
    y, names = own_classes(found, positive) if names is None else given_classes(found, names)
    low, high = map(plain_name, names)
    if is_one_against_rest(names):
        sides = Note("against_rest", {"positive": high})
    else:
        sides = Note("classes", {"negative": low, "positive": high})
    notes = [*found.notes, sides]
    return Corpus(found.texts, y, names, tuple(note.written(catalogue()) for note in notes)), notes


def checked_classes(classes: Sequence[object]) -> tuple[str, str]:
    names = tuple(map(str, classes)) if isinstance(classes, tuple | list | np.ndarray) else ()
    if names == ("", ""):  # a corpus whose classes have no names
        return "-1", "+1"
    if len(names) != 2 or len({*map(class_of, names)} - {None}) != 2:
        raise refusal("bad_class_pair", value=plain_name(classes))
    return names[0], names[1]


def is_one_against_rest(names: tuple[str, str]) -> bool:
    return names[0] == REST + names[1]


def check_rows(found: Labelled) -> None:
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
    if not any(map(LETTER.search, found.texts)) and all(map(is_number, found.texts[:100])):
        raise refusal("only_numbers", row=str(found.numbers[0]), value=plain_name(found.texts[0]))


def is_number(text: str) -> bool:
    return any(map(str.isdigit, text))


def own_classes(found: Labelled, positive: object) -> tuple[Floats, tuple[str, str]]:
    labels = Labels(found.labels, found.column)
    spelled: dict[Class | None, str] = {}
    for cell, _ in Counter(found.labels).most_common():
        spelled.setdefault(labels.keys[cell], cell)
    choices = tuple(spelled[key] for key in labels.names)
    if len(choices) == 1:
        rows = (
            f"{found.numbers[0]}–{found.numbers[-1]}"
            if found.numbers[1:]
            else listed(found.numbers)
        )
        raise refusal("one_text_class", name=plain_name(choices[0]), rows=rows)
    if len(choices) > 2 and positive is None:
        rarest = min(reversed(labels.counts), key=lambda key: labels.counts[key])
        row = next(k for k, cell in enumerate(found.labels) if labels.keys[cell] == rarest)
        raise refusal(
            "which_positive",
            count=len(choices),
            names=listed(map(plain_name, choices)),
            name=plain_name(spelled[rarest]),
            row=str(found.numbers[row]),
            about="positive",
            choices=choices,
        )
    sides = labels.sides(positive=positive)
    high = spelled[sides.positive]
    low = REST + high if sides.negative is None else spelled[sides.negative]
    return labels.y(sides), (low, high)


def given_classes(found: Labelled, names: tuple[str, str]) -> tuple[Floats, tuple[str, str]]:
    sides = dict(zip(map(class_of, names), (-1.0, 1.0), strict=True))
    signs = {}
    for cell in dict.fromkeys(found.labels):
        if (key := class_of(cell)) not in sides and not is_one_against_rest(names):
            row = str(found.numbers[found.labels.index(cell)])
            known = listed(map(plain_name, names))
            raise refusal("unknown_label", row=row, name=plain_name(cell), names=known)
        signs[cell] = sides.get(key, -1.0)
    return np.array([signs[cell] for cell in found.labels]), names
