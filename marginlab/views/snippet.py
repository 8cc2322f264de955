"""A few lines of Python that make the run on screen again."""

from inspect import getfile, signature
from math import inf
from pathlib import Path

import numpy as np

from learners import Learner, train
from marginlab.data.points import Points
from marginlab.experiment import Experiment, Training
from marginlab.experiment.link import part_query, query_string
from marginlab.experiment.saved import file_name
from marginlab.views.run_page import RunPage

MOST_WRITTEN_POINTS = 40
DEFAULTS = {name: item.default for name, item in signature(train).parameters.items()}


def python_snippet(page: RunPage) -> str:
    """It holds numbers and the app's own keys, and none of a user's text."""
    singles, words = page.experiment.each(), page.text.section("export.snippet")
    calls = [calls_for(single, page.max_steps(single)) for single in singles]
    if is_race := len(singles) > 1:
        rows = [f"    train({learner}, {arguments})," for learner, arguments in calls]
        name, runs = "traces", ["traces = [", *rows, "]", "for trace in traces:"]
    else:
        ((learner, arguments),) = calls
        name, runs = "trace", [f"learner = {learner}", f"trace = train(learner, {arguments})"]
    data, registries = data_lines(page), sorted({registry_of(each.learner) for each in singles})
    measured = "trace, points" if data[0].startswith("points") else "trace"
    lines = [
        f"# {words['install']}",
        *("import marginlab", f"from learners import {', '.join(registries)}, train"),
        *own_imports(singles),
        *("from marginlab.analysis.measures import summary", ""),
        *data,
        *runs,
        f"{'    ' * is_race}print(summary({measured}))",
        f"marginlab.show({name})  # {words['show']}",
    ]
    return "\n".join(lines) + "\n"


def registry_of(learner: Learner) -> str:
    return "MULTICLASS" if learner.is_multiclass else "LEARNERS"


def own_imports(singles: list[Experiment]) -> list[str]:
    """A teacher's class comes from their file, which has to lie beside the script."""
    kinds = dict.fromkeys(type(each.learner) for each in singles if not each.learner.is_built_in)
    return [f"from {Path(getfile(kind)).stem} import {kind.__name__}" for kind in kinds]


def data_lines(page: RunPage) -> list[str]:
    experiment = page.experiment
    points = experiment.points
    if not any(isinstance(value, Points) for value in experiment.source.values.values()):
        query = {"data": [experiment.source.key]}
        query |= part_query(experiment.source) | part_query(experiment.preparation)
        if experiment.learner.is_multiclass and experiment.training.class_names:
            names = Training.class_names.format(experiment.training.class_names)
            query |= {"algo": [experiment.learner.key], "class_names": [names]}
        fetch = f'points = marginlab.from_link("{query_string(query)}").points'
    elif points.X.size <= 2 * MOST_WRITTEN_POINTS and not points.held_out:
        return [f"X = {points.X.tolist()}", f"y = {points.y.astype(int).tolist()}"]
    else:
        name, note = file_name(experiment), page.text("export.snippet.save")
        fetch = f'points = marginlab.load("{name}").points  # {note}'
    return [fetch, "X, y = points.X, points.y"]


def calls_for(single: Experiment, max_steps: int) -> tuple[str, str]:
    """The expression that makes the learner, and the other arguments of `train`."""
    learner, points = single.trained, single.points
    values = {param.name: getattr(learner, param.name) for param in learner.active_params}
    if values.get("decay") == "none":
        del values["decay"]
    options, labels = single.options, points.labels_for(learner)
    has_every_class = not learner.is_multiclass or labels.max() + 1 == len(points.classes)
    if not np.any(options.get("initial")) and has_every_class:
        options.pop("initial", None)
    if options.get("passes") is None:  # an open-ended run may stop at its share of the step limit
        options["max_steps"] = max_steps
    changed = {name: value for name, value in options.items() if value != DEFAULTS[name]}
    kind = (
        f'{registry_of(learner)}["{learner.key}"]'
        if learner.is_built_in
        else type(learner).__name__
    )
    made = f"{kind}({', '.join(keywords(values))})"
    y = "y" if points.is_multiclass or not learner.is_multiclass else "[int(k > 0) for k in y]"
    return made, ", ".join(["X", y, *keywords(changed)])


def keywords(values: dict[str, object]) -> list[str]:
    def literal(value: object) -> str:
        return 'float("inf")' if value == inf else repr(value).replace("'", '"')

    return [f"{name}={literal(value)}" for name, value in values.items()]
