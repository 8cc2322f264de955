"""`--learners FILE.py`: the only way in which code of a user's enters the app."""

import inspect
import re
import sys
import traceback
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from learners import EVERY_LEARNER, LEARNERS, MULTICLASS, InputError, Learner, train
from learners.params import Configurable
from marginlab.data import SOURCES
from marginlab.data.preparation import Preparation
from marginlab.experiment import Training
from marginlab.experiment.page_settings import PAGE_KEYS

TRIAL = [[1.0, 2.0], [2.0, 0.0], [-1.0, -1.0], [0.5, 3.0]], [1, -1, -1, 1]


def add_learners(path: Path) -> None:
    """Every class of the file that has an `update` joins `LEARNERS`, and with that every menu."""
    try:
        module = imported(path)
        found = [kind for kind in vars(module).values() if is_learner(kind, module)]
        kinds = dict.fromkeys(found)
        for kind in kinds:
            adopt(kind)
    except OSError:
        raise
    except Exception as error:
        raise InputError(f"{path}{line_in(path, error)}: {described(error)}") from None
    if not kinds:
        raise InputError(
            f"{path} has no learner: a subclass of LinearLearner with an update method"
        )


def imported(path: Path) -> ModuleType:
    """It stays among the modules, where the code panel finds its source."""
    spec = spec_from_file_location(f"marginlab_learners_{len(EVERY_LEARNER)}", path.absolute())
    if not spec or not spec.loader:
        raise InputError("this is not a Python file")
    sys.modules[spec.name] = module = module_from_spec(spec)
    sys.path.append(str(path.absolute().parent))  # for the modules beside it
    spec.loader.exec_module(module)
    return module


def is_learner(kind: object, module: ModuleType) -> bool:
    if not (inspect.isclass(kind) and issubclass(kind, Learner)):
        return False
    is_helper = kind.__name__.startswith("_") or not hasattr(kind, "update")
    return kind.__module__ == module.__name__ and not is_helper


def adopt(kind: type[Learner]) -> None:
    """A class with no key of its own goes by its name, as in `algo=fading_perceptron`."""
    name = kind.__name__
    key = (kind.own_key() or re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name)).lower()
    if key in EVERY_LEARNER or not re.fullmatch(r"[\w-]+", key):
        raise InputError(f'the key {key!r} is taken, or is not one word; give {name} a key = "…"')
    taken = {"algo", "data", *PAGE_KEYS}
    parts: list[type[Configurable]] = [*SOURCES.values(), Preparation, Training]
    taken |= {each for part in parts for each in part.params}
    for clash in kind.params.keys() & taken:
        raise InputError(f"links already use the name {clash!r}; rename that parameter of {name}")
    X, y = TRIAL  # a fault shows now, not in front of the class
    trial = train(kind(), X, [k > 0 for k in y] if kind.is_multiclass else y, explain=True)
    if trial.weights is not None and trial.weights.any() and not trial.updated.any():
        raise InputError(f"{name}.update changes w but returns 0; return the step's size")
    kind.key = key
    (MULTICLASS if kind.is_multiclass else LEARNERS)[key] = kind


def line_in(path: Path, error: Exception) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if Path(frame.filename) == path.absolute()]
    return f", line {lines[-1]}" if lines else ""


def described(error: Exception) -> str:
    return str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
