"""A packed show made smaller for a file, bit for bit. `web/core/pooling.js` undoes it.

The long tables of a run repeat themselves and each other: a step with no update repeats a row,
`w_next` is `weights` a row later, `x` comes from the points, and Σ is symmetric. The repeats lie
too far apart for gzip. So each magnitude goes once into a pool, in the order met down the columns,
and a cell becomes a code that says where its magnitude is, with its sign in the lowest bit.
"""

import json
from typing import Any

import numpy as np
from numpy.typing import NDArray

from marginlab.native import IN_BROWSER
from marginlab.player.packing import header_size, pack

LEAST_ROWS = 5000  # of a table that is worth the time
# A cell's place is that of the cell above; or one past the furthest in its column; or AT + place.
SAME, NEXT, AT = range(3)
SIGN = np.uint64(63)
# These fill the gaps in columns, so they come first, where they are never the furthest.
FILLERS = np.array([0.0, np.nan]).view("<u8")


def pooled(packed: bytes) -> bytes:
    """Itself in the wire format. A show with no long table comes back as it is."""
    tables = long_tables(packed)
    if not tables or IN_BROWSER:  # which has no pandas, and so makes a larger file
        return packed
    import pandas as pd  # slow to load; its hash table is several times quicker than a sort

    cells, rest, done = [FILLERS], [], 0
    for start, rows, width in tables:
        cells.append(np.frombuffer(packed, "<u8", rows * width, start).reshape(rows, -1).T.ravel())
        rest.append(packed[done:start])
        done = start + 8 * rows * width
    bits = np.concatenate(cells)
    codes = (bits >> SIGN).astype("<u4")
    bits &= ~(np.uint64(1) << SIGN)
    places, pool = pd.factorize(bits)
    at = len(FILLERS)
    for _, rows, width in tables:
        for _ in range(width):
            codes[at : at + rows] |= coded(places[at : at + rows]) << 1
            at += rows
    # Neighbours in the pool share their leading bits, which this turns into zeros.
    pool[1:] ^= pool[:-1].copy()
    return pack(
        {
            "pool": planes(pool.astype("<u8")),
            "codes": planes(codes[len(FILLERS) :]),
            "tables": tables,
            "rest": np.frombuffer(b"".join([*rest, packed[done:]]), np.uint8),
        }
    )


def long_tables(packed: bytes) -> list[tuple[int, int, int]]:
    """The first byte, the rows and the width of each long array of float64, in order."""
    if len(packed) < 8 * LEAST_ROWS:
        return []
    body = header_size(packed)
    found: dict[int, tuple[int, int, int]] = {}  # arrays with the same bytes share a place

    def note(item: dict[str, Any]) -> None:
        match item:
            case {"$": ["f8", offset, size], "shape": [rows, *_]} if size >= rows >= LEAST_ROWS:
                found[offset] = (body + offset, rows, size // rows)

    json.loads(packed[4:body], object_hook=note)
    return sorted(found.values())


def coded(places: NDArray[np.intp]) -> NDArray[np.uint32]:
    above = np.concatenate([[0], places[:-1]])
    codes = np.where(places == np.maximum.accumulate(above) + 1, NEXT, AT + places)
    return np.where(places == above, SAME, codes).astype(np.uint32)


def planes(numbers: NDArray[Any]) -> NDArray[np.uint8]:
    """Every first byte, then every second: gzip does better where like is next to like."""
    return numbers.view(np.uint8).reshape(len(numbers), -1).T
