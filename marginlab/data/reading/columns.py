"""What a sample of one column's cells shows about it."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from learners.geometry import Floats
from marginlab.data.reading.cells import SIDES, Class, class_of, is_gap, marks_of, number, tidy


def is_numeric(cells: list[str]) -> bool:
    counts = {cell: count for cell, count in Counter(cells).items() if not is_gap(cell)}
    numbers = sum(count for cell, count in counts.items() if marks_of(cell))
    return 2 * numbers >= sum(counts.values()) > 0


@dataclass(frozen=True, eq=False)
class Sample:
    position: int
    heading: str
    cells: list[str]
    decimal: str

    @cached_property
    def name(self) -> str:
        """The heading as words in lower case: "row names" for row.names or RowNames."""
        apart = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", self.heading)
        return " ".join(re.split(r"[\s_.:-]+", tidy(apart))).strip()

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
    def is_two_valued(self) -> bool:
        return len(self.classes) == 2 < self.count

    @property
    def is_signed(self) -> bool:
        """Both sides are there and plain, as with 0 and 1, ±1, or yes and no."""
        return len(self.classes) == 2 and {SIDES.get(key) for key in self.classes} == {-1, 1}
