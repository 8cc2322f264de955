"""MATLAB files, versions 5 to 7."""

import io
from typing import Any

import numpy as np
from numpy.typing import NDArray

from marginlab.data.reading.grid import Grid
from marginlab.data.reading.matlab_check import check_structure, require
from marginlab.data.reading.notes import refusal
from marginlab.data.reading.variables import variables_grid
from marginlab.native import IN_BROWSER


def matlab_grid(data: bytes, sheet: str | None = None) -> Grid:
    if IN_BROWSER:
        raise refusal("native.matlab")
    if data.startswith(b"MATLAB 7.3"):
        raise refusal("new_matlab")
    check_structure(data)

    from scipy.io import loadmat  # slow to import

    loaded = {k: v for k, v in loadmat(io.BytesIO(data)).items() if not k.startswith("__")}
    tables = {name: table for name, value in loaded.items() if (table := as_table(value)).size}
    return variables_grid(tables, [name for name in loaded if name not in tables], sheet)


def as_table(value: Any) -> NDArray[Any]:
    """Real numbers as they are, and text as one column."""
    if hasattr(value, "toarray"):
        value.check_format()
        require((np.diff(value.indptr) >= 0).all())  # which that skips if no entry is stored
        value = value.toarray()
    if not isinstance(value, np.ndarray):
        return np.empty((0, 0))
    if value.dtype.kind in "buif" and value.ndim == 2:
        return value
    if value.dtype.kind == "U":
        return value.reshape(-1, 1)
    if value.dtype.kind == "O" and all(np.size(cell) == 1 for cell in value.flat):
        return np.array([str(np.ravel(cell)[0]) for cell in value.flat], dtype=object)[:, None]
    return np.empty((0, 0))
