"""Walks a MATLAB file before SciPy does.

SciPy unpacks without limit, and some damaged files crash the whole process rather than raise.
"""

import struct
import zlib
from collections.abc import Iterator
from itertools import islice
from math import prod

from marginlab.data.reading.grid import MAX_UNPACKED_BYTES, NESTED, NUMBER, TAGGED, Budget

HEADER_BYTES = 128
# Types of element, and classes of matrix, in the MAT-file format.
PLAIN_TYPES = frozenset({1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 16, 17, 18})
MATRIX, COMPRESSED = 14, 15
CELL, CHAR, SPARSE, LAST_NUMERIC = 1, 4, 5, 15
COMPLEX_FLAG = 0x800
MOST_DIMENSIONS = 32


def check_structure(data: bytes) -> None:
    """All the variables are paid for from one budget, the sparse ones as if they were full."""
    order, budget = "<" if data[126:128] == b"IM" else ">", Budget()
    for kind, body in elements(memoryview(data)[HEADER_BYTES:], order):
        if kind == COMPRESSED:
            inner = zlib.decompressobj().decompress(body, MAX_UNPACKED_BYTES - budget.unpacked + 1)
            budget.unpack(len(inner))
            ((kind, body),) = elements(memoryview(inner), order)
        require(kind == MATRIX)
        check_matrix(body, order, budget)


def elements(data: memoryview, order: str) -> Iterator[tuple[int, memoryview]]:
    at = 0
    while at < len(data):
        kind, size = struct.unpack_from(order + "II", data, at)
        if kind >> 16:  # a small element, with its size and content inside the tag
            yield kind & 0xFFFF, data[at + 4 : at + 8]
            at += 8
            continue
        require(kind > 0 and at + 8 + size <= len(data))
        yield kind, data[at + 8 : at + 8 + size]
        at += 8 + size + (0 if kind == COMPRESSED else -size % 8)


def check_matrix(body: memoryview, order: str, budget: Budget) -> None:
    """It holds its flags, its shape and its name, and then as many parts as its class has."""
    if not body:
        budget.spend(1, NESTED)
        return
    (_, flags), (_, shape), *parts = islice(elements(body, order), 2 * NESTED.limit)
    (bits,) = struct.unpack_from(order + "I", flags)
    group, is_complex = bits & 0xFF, bool(bits & COMPLEX_FLAG)
    kinds = [kind for kind, _ in parts[1:]]
    budget.spend(max(1, len(kinds) - kinds.count(MATRIX)), NESTED)
    require(len(flags) == 8 and set(kinds) <= PLAIN_TYPES | {MATRIX})
    if CHAR <= group <= LAST_NUMERIC:
        require(MATRIX not in kinds and len(kinds) == (3 if group == SPARSE else 1) + is_complex)
    for kind, part in parts:
        if kind == MATRIX:
            check_matrix(part, order, budget)
    if group <= LAST_NUMERIC:
        require(8 <= len(shape) <= 4 * MOST_DIMENSIONS)
        sizes = struct.unpack(f"{order}{len(shape) // 4}I", shape)
        # An empty array still costs by its other side: 0 × n is n column starts, or n empty texts.
        count = prod(max(1, size) for size in sizes)
        budget.spend(count * (1 + 2 * is_complex), TAGGED if group == CHAR else NUMBER)
        require(group == SPARSE or prod(sizes) <= len(body))
        require(group != CELL or prod(sizes) == len(kinds))


def require(condition: object) -> None:
    if not condition:
        raise ValueError("it is cut short or damaged")
