"""How a text is cut into features. `web/core/tokens.js` cuts a typed sentence in the same way."""

import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import count
from operator import add

import numpy as np

from learners.geometry import Ints
from learners.sparse_trace import Counts

WORD = re.compile(r"[\w']+")
UNSPACED = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]")  # scripts that are written without spaces
UNITS = re.compile(r"[A-Za-z0-9]+|.", re.DOTALL)  # a Latin word or a number is never cut
LONGEST_WORD = 12  # in units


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


def by_known_words(word: str, known: Mapping[str, int]) -> Iterator[str]:
    """From the left, the longest known word at each place.

    >>> [*by_known_words("戦国時代の武将だ", {"戦国": 0, "戦": 1, "の": 2, "武将": 3})]
    ['戦国', 'の', '武将']
    """
    start, bounds = 0, [0, *(unit.end() for unit in UNITS.finditer(word))]
    while start < len(bounds) - 1:
        end = min(start + LONGEST_WORD, len(bounds) - 1)
        while (found := word[bounds[start] : bounds[end]]) not in known and end > start + 1:
            end -= 1
        if found in known:
            yield found
        start = end


def known_words(text: str, tokens: str, known: Mapping[str, int]) -> Iterator[str]:
    """Japanese or Chinese that was typed without spaces is cut by the words that are known."""
    is_split = tokens == "characters" or 4 * text.strip().count(" ") > len(text)
    for word in TOKENS[tokens](text):
        if word in known:
            yield word
        elif not is_split and UNSPACED.search(word):
            yield from by_known_words(word, known)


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
            found.fromlist([known[word] for word in known_words(text, tokens, known)])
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
