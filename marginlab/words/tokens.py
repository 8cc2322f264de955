"""How a text is cut into features. `web/core/tokens.js` cuts a typed sentence in the same way."""

import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import count
from operator import add

import numpy as np

from learners.geometry import Ints
from learners.sparse_trace import Counts

WORD = re.compile(r"[\w']+")


def words(text: str) -> list[str]:
    """
    >>> words("Don’t wait: WIN_2 now!")
    ["don't", 'wait', 'win', '2', 'now']
    """
    return WORD.findall(text.lower().replace("’", "'").replace("_", " "))


def pairs(text: str) -> list[str]:
    """
    >>> pairs("無料 です"), pairs("得")
    (['無料', '料で', 'です'], ['得'])
    """
    letters = "".join(text.split())
    return list(map(add, letters, letters[1:])) or list(letters)


TOKENS: dict[str, Callable[[str], list[str]]] = {
    "words": words,
    "spaces": str.split,
    "characters": pairs,
}


def counted(
    texts: Iterable[str], tokens: str, known: Mapping[str, int] | None = None
) -> tuple[Counts, dict[str, int]]:
    """Each text's counts, and the words' numbers. With those `known`, other words are left out."""
    cut = TOKENS[tokens]
    numbers: dict[str, int] = defaultdict(count().__next__)
    found = array("q")
    ends = [0]
    for text in texts:
        if known is None:
            found.fromlist([*map(numbers.__getitem__, cut(text))])
        else:
            found.fromlist([known[word] for word in cut(text) if word in known])
        ends.append(len(found))
    vocabulary = dict(numbers if known is None else known)
    return counts_of(np.asarray(found), np.array(ends), len(vocabulary)), vocabulary


def counts_of(found: Ints, ends: Ints, dimension: int) -> Counts:
    width, rows = max(1, dimension), np.arange(len(ends))
    cells, counts = np.unique(
        np.repeat(rows[:-1], np.diff(ends)) * width + found, return_counts=True
    )
    return Counts(
        np.searchsorted(cells, rows * width), cells % width, counts.astype(float), dimension
    )
