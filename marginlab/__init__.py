"""What lies between the mathematics and the pages: data, experiments, and the player."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Each name is imported on first use, so that `marginlab --help` answers at once.
HOMES = {
    "AmbiguityWarning": "marginlab.data.reading.notes",
    "DataError": "marginlab.data.points",
    "Experiment": "marginlab.experiment",
    "Points": "marginlab.data.points",
    "from_link": "marginlab.link",
    "load": "marginlab.saved",
    "read_points": "marginlab.data.reading",
    "show": "marginlab.notebook",
}
__all__ = list(HOMES)


def __getattr__(name: str) -> Any:
    if name not in HOMES:
        raise AttributeError(f"module 'marginlab' has no attribute {name!r}")
    return getattr(import_module(HOMES[name]), name)
