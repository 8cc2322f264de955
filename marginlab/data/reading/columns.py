"""What one column may be, by its name and by a sample of its cells: classes, an ID, a split.

The patterns match `Column.name`: words in lower case, with single spaces between them.
"""

import re
from collections import Counter
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from learners.geometry import Floats
from marginlab.cache import cached_property
from marginlab.data.reading.cells import (
    SIDES,
    Class,
    class_of,
    is_gap,
    is_usual_label,
    marks_of,
    number,
    tidy,
)
from marginlab.data.reading.classes import MAX_CLASSES

LABEL_NAME = re.compile(
    r"(.* |class)?labels?|class(es|e)?|klasse|targets?|species|variety|outcome|diagnosis|out(put)?"
    r"|y (true|train)|ground truth|ラベル|クラス|分類|種類|品種|正解"
)
# Often the label, but often just another fact about the row.
OUTCOME_NAME = re.compile(
    r"(is |has )?(surviv(ed|al)|pass(ed)?|admit(ted)?|approved|accepted|purchased|bought|churn(ed)?"
    r"|default|fraud|spam|disease|result|response|category|合否|生存|結果)"
)
FEATURE_NAME = re.compile(r"(x|feat(ure)?) ?\d*")
PART = r"train(ing)?|test(ing)?|val(id(ation)?)?|dev|eval|hold ?out|held ?out"
SPLIT_NAME = re.compile(
    rf"(is|in|for|use(d| for)?) ?({PART})( set)?|({PART}) ?(set|flag|mask|test)|train(ing)?"
    r"|hold ?out|validation|(.* )?(split|k?fold|partition)( (id|no|index))?|(sub|data ?)?set|cv"
    r"|分割|訓練"
)
SPLIT_VALUE = re.compile(rf"{PART}|訓練|学習|検証|テスト")
ID_NAME = re.compile(r"(.* )?u?id|id .*|unnamed 0|row ?names?|.*番号")
# These name an ID only over whole numbers, and the second kind only if they hardly repeat.
COUNTER_NAME = re.compile(r"index|idx|#|n[or°º]|row|subject|patient|participant|zip( ?code)?")
SERIAL_NAME = re.compile(
    r"(.* )?(no|nr|num(ber)?|code|key|index|#)|.*(id|nummer)|serial|record|sample|case|student"
    r"|customer|user|account|ticket|item|obs(ervation)?|instance|line|seq"
)
MEASUREMENT = re.compile(r"[+-]?\d[\d.,]* ?[^\d.,]{1,3}(?<!st|nd|rd|th)")  # 12 cm
DATE_NAME = re.compile(r"(.* )?(date|day|datum|timestamp)( .*)?|.*日付?")
FEW_CLASSES = 10
FEW_ROWS = 16  # as in an exercise, or in the truth table of four inputs


class Look(IntEnum):
    """How much a column's cells look like classes."""

    MEASURED = 0
    UNREPEATED = 1
    REPEATED = 2  # whole numbers, which may as well be counts; or a single class
    CLASSES = 3  # two values, or words that recur


def words_of(heading: str) -> str:
    """
    >>> words_of("row.names"), words_of("RowNames")
    ('row names', 'row names')
    """
    apart = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)
    return " ".join(re.split(r"[\s_.:-]+", tidy(apart))).strip()


def is_numeric(cells: list[str]) -> bool:
    counts = {cell: count for cell, count in Counter(cells).items() if not is_gap(cell)}
    numbers = sum(count for cell, count in counts.items() if marks_of(cell))
    return 2 * numbers >= sum(counts.values()) > 0


@dataclass(frozen=True, eq=False)
class Column:
    position: int
    name: str
    cells: list[str]
    decimal: str = "."
    follows_x: bool = False

    @cached_property
    def is_numeric(self) -> bool:
        return is_numeric(self.cells)

    @cached_property
    def numbers(self) -> Floats:
        read = {cell: number(cell, self.decimal) for cell in set(self.cells)}
        values = np.array([read[cell] for cell in self.cells])
        return values[~np.isnan(values)]

    @cached_property
    def classes(self) -> Counter[Class]:
        """Among numbers, a word is a slip and not a class."""
        if self.is_numeric:
            return Counter(self.numbers.tolist())
        read = {cell: class_of(cell, self.decimal) for cell in set(self.cells)}
        return Counter(key for cell in self.cells if (key := read[cell]) is not None)

    @cached_property
    def count(self) -> int:
        return self.classes.total()

    @cached_property
    def is_whole(self) -> bool:
        """Text, or numbers with no fractions."""
        return not (self.is_numeric and (self.numbers % 1).any())

    @property
    def is_sparse(self) -> bool:
        return 2 * self.count < len(self.cells)

    @property
    def is_signed(self) -> bool:
        """Both sides are there and plain, as with 0 and 1, ±1, or yes and no."""
        return len(self.classes) == 2 and {SIDES.get(key) for key in self.classes} == {-1, 1}

    @cached_property
    def look(self) -> Look:
        distinct = len(self.classes)
        if not self.is_whole or not 1 <= distinct <= MAX_CLASSES:
            return Look.MEASURED
        if distinct > 2 and all(MEASUREMENT.fullmatch(str(key)) for key in self.classes):
            return Look.MEASURED
        if all(is_usual_label(str(key)) for key in self.classes):
            return Look.CLASSES if distinct == 2 or not self.is_numeric else Look.REPEATED
        if distinct in (1, self.count):
            return Look.UNREPEATED
        share = 0.75 if distinct <= FEW_CLASSES else 0.5
        recurs = not self.is_numeric and distinct <= share * self.count
        return Look.CLASSES if distinct == 2 or recurs else Look.REPEATED

    @property
    def is_well_filled(self) -> bool:
        """Several classes, none of which is rare, as the extremes of a count would be."""
        sizes = self.classes.values()
        return 2 < len(sizes) <= FEW_CLASSES and min(sizes) >= max(10, max(sizes) / 5)

    @cached_property
    def is_split(self) -> bool:
        """It says which rows are for training, or in which fold."""
        if not self.is_whole or not 1 <= len(self.classes) <= 2 * FEW_CLASSES:
            return False
        in_words = all(SPLIT_VALUE.fullmatch(str(key)) for key in self.classes)
        return in_words or bool(SPLIT_NAME.fullmatch(self.name))

    @property
    def is_coordinate(self) -> bool:
        is_y = self.follows_x and self.name == "y"
        return self.is_numeric and (is_y or bool(FEATURE_NAME.fullmatch(self.name)))

    @cached_property
    def is_named_label(self) -> bool:
        if self.name == "y":
            is_classes = self.look >= Look.REPEATED or (self.is_whole and self.count <= 2)
            return is_classes and not self.is_coordinate
        return bool(LABEL_NAME.fullmatch(self.name))

    @property
    def is_named_id(self) -> bool:
        return any(kind.fullmatch(self.name) for kind in (ID_NAME, COUNTER_NAME, SERIAL_NAME))

    @property
    def can_be_label(self) -> bool:
        """Otherwise its two largest classes would be a few rows that happen to agree."""
        if len(self.classes) <= 2 or self.is_named_label:
            return len(self.classes) <= 2 or self.look > Look.MEASURED
        is_few = len(self.classes) <= max(FEW_CLASSES, self.count / 10)
        return self.look == Look.CLASSES or (self.look == Look.REPEATED and is_few)

    @property
    def lists_classes(self) -> bool:
        """A few words, or whole numbers that count from −1, 0 or 1, though they may not recur."""
        keys = self.classes.keys()
        if self.look == Look.MEASURED or self.is_split or self.is_named_id or self.is_coordinate:
            return False
        if self.count <= 2:  # An exercise on one update shows only some of its classes.
            return keys <= set(range(FEW_CLASSES + 1))
        if not 2 < len(keys) <= (5 if self.look == Look.UNREPEATED else FEW_CLASSES):
            return False
        return not self.is_numeric or any(keys == {*range(k, k + len(keys))} for k in (-1, 0, 1))
