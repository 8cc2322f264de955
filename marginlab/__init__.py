"""What lies between the mathematics and the pages: data, experiments, and the player."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from marginlab.analysis.evaluation import evaluate as evaluate
    from marginlab.analysis.sklearn_models import from_sklearn as from_sklearn
    from marginlab.checking import check as check
    from marginlab.data.corpus import Corpus as Corpus
    from marginlab.data.points import DataError as DataError
    from marginlab.data.points import Points as Points
    from marginlab.data.reading import read_points as read_points
    from marginlab.data.reading.notes import AmbiguityWarning as AmbiguityWarning
    from marginlab.data.reading.texts import read_texts as read_texts
    from marginlab.experiment import Experiment as Experiment
    from marginlab.experiment.link import from_link as from_link
    from marginlab.experiment.saved import load as load
    from marginlab.notebook import show as show
    from marginlab.words.training import train_texts as train_texts

__version__ = "0.1.0"

# Each name is imported on first use, so that `marginlab --help` answers at once.
HOMES = {
    "AmbiguityWarning": "marginlab.data.reading.notes",
    "Corpus": "marginlab.data.corpus",
    "DataError": "marginlab.data.points",
    "Experiment": "marginlab.experiment",
    "Points": "marginlab.data.points",
    "check": "marginlab.checking",
    "evaluate": "marginlab.analysis.evaluation",
    "from_sklearn": "marginlab.analysis.sklearn_models",
    "from_link": "marginlab.experiment.link",
    "load": "marginlab.experiment.saved",
    "read_points": "marginlab.data.reading",
    "read_texts": "marginlab.data.reading.texts",
    "show": "marginlab.notebook",
    "train_texts": "marginlab.words.training",
}
__all__ = list(HOMES)


def __getattr__(name: str) -> Any:
    if name not in HOMES:
        raise AttributeError(f"module 'marginlab' has no attribute {name!r}")
    return getattr(import_module(HOMES[name]), name)
