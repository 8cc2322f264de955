"""NumPy's .npy and .npz. An array of Python objects is a pickle, and is never loaded."""

import io
from collections.abc import Iterable, Iterator
from math import prod
from typing import IO, Any
from zipfile import ZipFile

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from marginlab.data.own import plain_name
from marginlab.data.reading.grid import NUMBER, TAGGED, Budget, Grid
from marginlab.data.reading.notes import listed, refusal
from marginlab.data.reading.variables import pairs_in, variables_grid

MOST_HEADER_BYTES = 10_000  # NumPy's own limit, which it applies only after reading the header


def npy_grid(data: bytes) -> Grid:
    return arrays_grid([("", io.BytesIO(data))], Budget(), None)


def npz_grid(archive: ZipFile, budget: Budget, sheet: str | None) -> Grid:
    names = [name for name in dict.fromkeys(archive.namelist()) if name.endswith(".npy")]
    files = ((name.removesuffix(".npy"), archive.open(name)) for name in names)
    return arrays_grid(files, budget, sheet)


def arrays_grid(files: Iterable[tuple[str, IO[bytes]]], budget: Budget, sheet: str | None) -> Grid:
    tables: dict[str, NDArray[Any]] = {}
    pickled, others = [], []
    for name, file in files:
        shape, dtype = header_of(file, budget)
        if dtype.hasobject:
            pickled.append(name)
        elif len(shape) in (1, 2) and all(shape) and dtype.itemsize:
            count = prod(shape)
            if dtype.kind in "buif":
                budget.spend(count, NUMBER)
            else:  # by the cell, or by the room that long texts take
                characters = dtype.itemsize / (4 if dtype.kind == "U" else 1)
                budget.spend(count * max(len(dtype.names or "1"), characters / 8), TAGGED)
            file.seek(0)
            found = dict(tables_in(name, npy.read_array(file, allow_pickle=False)))
            tables |= found
            others += [name] * (not found)
        else:
            others.append(name)
    if pickled and not pairs_in(tables):  # the labels may well be among them
        raise refusal("pickled", names=listed(plain_name(name or ".npy") for name in pickled))
    return variables_grid(tables, pickled + others, sheet)


def header_of(file: IO[bytes], budget: Budget) -> tuple[tuple[int, ...], np.dtype[Any]]:
    start = io.BytesIO(file.read(MOST_HEADER_BYTES))
    old = npy.read_magic(start) == (1, 0)
    shape, _, dtype = (npy.read_array_header_1_0 if old else npy.read_array_header_2_0)(start)
    budget.spend(4 * start.tell(), TAGGED)  # it is Python's syntax, and slow to parse
    return shape + dtype.shape, dtype.base


def tables_in(name: str, array: NDArray[Any]) -> Iterator[tuple[str, NDArray[Any]]]:
    """A record array has one for each field."""
    for field in array.dtype.names or ():
        yield from tables_in(field, array[field])
    if array.dtype.kind in "buifSU" and array.ndim <= 2 and array.size:
        table = array.reshape(len(array), -1)
        if array.dtype.kind == "U":  # NumPy takes any four bytes for a character
            table.tobytes().decode("utf-32-be" if array.dtype.str[0] == ">" else "utf-32-le")
        yield name, np.char.decode(table, "utf-8") if array.dtype.kind == "S" else table
