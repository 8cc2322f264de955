"""MATLAB files: the variables that have a row for each point, side by side."""

import io
from typing import Any

import numpy as np
from numpy.typing import NDArray

from marginlab.data.own import plain_name
from marginlab.data.reading.grid import Grid, check_shape, check_unpacked
from marginlab.data.reading.matlab_check import check_structure, require
from marginlab.data.reading.notes import Note, listed, refusal


def matlab_grid(data: bytes) -> Grid:
    from scipy.io import loadmat  # slow to import

    if data.startswith(b"MATLAB 7.3"):
        raise refusal("new_matlab")
    check_structure(data)
    loaded = {k: v for k, v in loadmat(io.BytesIO(data)).items() if not k.startswith("__")}
    tables = {name: table for name, value in loaded.items() if (table := as_table(value)).size}
    if not tables:
        raise refusal("no_variables")

    # X and y come before the likes of Xval and yval, and otherwise larger variables first.
    ranked = sorted(tables, key=lambda name: (name.lower() not in ("x", "y"), -tables[name].size))
    lengths = (tables[name].size for name in ranked if 1 in tables[name].shape)
    shape = tables[ranked[0]].shape
    n = next((length for length in lengths if length in shape and length > 1), max(shape))
    used = {
        name: table if len(table) == n else table.T
        for name in ranked
        if n in (table := tables[name]).shape
    }
    names = [
        plain_name(name if table.shape[1] == 1 else f"{name}{k + 1}")
        for name, table in used.items()
        for k in range(table.shape[1])
    ]
    check_shape(n, len(names))
    unused = [plain_name(name) for name in loaded if name not in used]
    notes = (Note("variables", {"names": listed(unused)}),) if unused else ()
    return Grid(np.hstack(list(used.values())), tuple(names), decimal=".", notes=notes)


def as_table(value: Any) -> NDArray[Any]:
    """Real numbers as floats, so that unsigned labels cannot wrap, and text as one column."""
    if hasattr(value, "toarray"):
        check_unpacked(8 * value.shape[0] * value.shape[1])
        value.check_format()
        require((np.diff(value.indptr) >= 0).all())  # which that skips if no entry is stored
        value = value.toarray()
    if not isinstance(value, np.ndarray):
        return np.empty((0, 0))
    if value.dtype.kind in "buif" and value.ndim == 2:
        check_unpacked(8 * value.size)
        return value.astype(float)
    is_cell_list = value.dtype.kind == "O" and all(np.size(cell) == 1 for cell in value.flat)
    if value.dtype.kind == "U" or is_cell_list:
        return np.array([str(np.ravel(cell)[0]) for cell in value.flat], dtype=object)[:, None]
    return np.empty((0, 0))
