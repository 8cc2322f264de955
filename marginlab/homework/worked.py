"""The step table as it is read: vectors in brackets, fractions as fractions, verdicts in words."""

from collections.abc import Callable
from functools import cache
from typing import Any

from learners import Trace
from learners.options import MAX_STEPS
from marginlab.analysis.step_table import step_table
from marginlab.cache import cached
from marginlab.experiment import Experiment
from marginlab.homework.notation import Notation, bracketed, signed
from marginlab.shows.building import show_of
from marginlab.shows.experiments import frame_of
from marginlab.shows.runs import describe, named_points
from marginlab.shows.types import Show, Worked
from marginlab.text import Catalogue, catalogue

MAX_ROWS = 5_000  # more would make each edit wait for a table that nobody reads

# Each column on screen gathers these columns of the step table, as far as the run has them.
GROUPS = {
    "step": {"step": ""},
    "pair": {"point_i": "i", "point_j": "j"},
    "x": {"x1": "x₁", "x2": "x₂"},
    "y": {"y": "y"},
    "before": {"w1_before": "w₁", "w2_before": "w₂", "alpha_before": "α", "b_before": "b"},
    "score": {"score": ""},
    "verdict": {"verdict": ""},
    "step_size": {"step_size": ""},
    "alphas": {"alpha_i": "αᵢ", "alpha_j": "αⱼ"},
    "after": {"w1": "w₁", "w2": "w₂", "alpha": "α", "b": "b"},
    "mean": {"w1_mean": "w₁", "w2_mean": "w₂", "b_mean": "b"},
}


def worked_table(trace: Trace, text: Catalogue) -> Worked:
    table, notation = step_table(trace), Notation.of(trace)
    number = cache(notation.number)
    writers: dict[str, Callable[[Any], str]] = {
        "y": signed,
        "verdict": lambda verdict: text(f"table.verdicts.{verdict}"),
    }
    groups, headings, columns = [], [], []
    for group, symbols in GROUPS.items():
        names = [k for k in symbols if k in table and (trace.options.bias or symbols[k] != "b")]
        if names:
            cells = [map(writers.get(group, number), table[name].tolist()) for name in names]
            groups.append(group)
            headings.append(text(f"table.{group}", symbols=bracketed([symbols[k] for k in names])))
            columns.append([bracketed(list(parts)) for parts in zip(*cells, strict=True)])
    rows = [list(row) for row in zip(*columns, strict=True)]
    result = result_of(trace, notation, text)
    return Worked(groups, headings, rows, result, conditions_of(trace, notation, text))


def conditions_of(trace: Trace, notation: Notation, text: Catalogue) -> str:
    """The start and the conventions, on which courses differ."""
    options, learner = trace.options, trace.learner
    if not learner.is_online:
        return ""
    *w, b = options.initial
    start = f"w = {notation.vector(w)}" if learner.takes_initial else "α = 0"
    parts = [
        text("table.start", model=start + f", b = {notation.number(b)}" * options.bias),
        text("table.passes", count=options.passes) if options.passes else text("table.until_clean"),
        text("table.shuffled" if options.shuffle else "table.in_order"),
        text(f"table.tie.{options.tie}"),
        *([] if options.bias else [text("table.no_bias")]),
    ]
    return " · ".join(parts)


def result_of(trace: Trace, notation: Notation, text: Catalogue) -> str:
    """The answer that an exercise asks for."""
    parts = []
    if trace.weights is not None:
        parts.append(f"w = {notation.vector(trace.weights[-1, :2])}")
    if trace.options.bias:
        biases = trace.biases if trace.weights is None else trace.weights[:, 2]
        assert biases is not None
        parts.append(f"b = {notation.number(biases[-1])}")
    if trace.kernel:
        parts.append(f"α = {notation.vector(trace.alphas)}")
    return text(
        "table.result",
        model=", ".join(parts).replace("= ≈", "≈ "),
        updates=int(trace.updated.sum()),
    )


def homework_trace(experiment: Experiment, explain: bool = False) -> Trace:
    experiment.check_size(runs=MAX_STEPS // MAX_ROWS)
    return experiment.run(explain=explain, max_steps=MAX_ROWS)


@cached
def homework_show(experiment: Experiment, language: str) -> Show:
    text, trace = catalogue(language), homework_trace(experiment, explain=True)
    run = describe(trace, text, named_points(experiment, text))
    table = worked_table(trace, text)
    return show_of([run], text, "steps", frame=frame_of(experiment), table=table)
