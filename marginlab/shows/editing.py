"""Which rules can be edited, and the lines that make a file of an edited one."""

import inspect

import learners
from learners import Learner, LinearLearner
from marginlab.shows.types import RunEditing

HEAD = "import numpy as np\nfrom {module} import *\n\n\n"
TAIL = '''


import {home}
from learners import LinearLearner


class MyRule({home}.{name}):
    """My own version of the rule."""

    key, family = "my_rule", "custom"
    update = update
    update_lines = LinearLearner.update_lines
'''


def editing_of(learner: Learner) -> RunEditing | None:
    """One of ours that steps one w, sample by sample, with an `update` that stands by itself."""
    kind = type(learner)
    if not (isinstance(learner, LinearLearner) and learner.is_online):
        return None
    is_bundled = kind.__module__.partition(".")[0] == learners.__name__
    if not is_bundled or inspect.getclosurevars(kind.update).nonlocals:
        return None
    return {
        "key": learner.key,
        "head": HEAD.format(module=kind.update.__module__),
        "tail": TAIL.format(home=kind.__module__, name=kind.__name__),
    }
