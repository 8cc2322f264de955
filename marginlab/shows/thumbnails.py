"""A few points of each kind of data, for the small pictures in its menu."""

from marginlab.analysis.diagnosis import is_badly_scaled
from marginlab.cache import cached
from marginlab.data import SOURCES
from marginlab.data.preparation import Preparation


@cached
def thumbnails() -> dict[str, object]:
    """Each source at its defaults. The real sets are slow to load, so this waits to be asked."""
    sets = {key: source().load() for key, source in SOURCES.items()}
    for key, points in sets.items():
        if len(points) and is_badly_scaled(points):  # on equal axes it would be a streak
            sets[key] = Preparation(standardise=True).apply(points)
    return {key: {"X": points.X, "y": points.class_numbers} for key, points in sets.items()}
