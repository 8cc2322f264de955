"""The step table as it is read: vectors in brackets, fractions as fractions, verdicts in words."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from learners import Trace
from learners.geometry import Floats
from marginlab.analysis.step_table import kept_by, step_table, verdicts
from marginlab.cache import cached
from marginlab.data.points import Points, subscripted
from marginlab.data.reading.notes import listed
from marginlab.experiment import Experiment
from marginlab.experiment.budget import job_size
from marginlab.experiment.training import PLAIN, Convention, outputs
from marginlab.homework.notation import Notation, bracketed, shortened
from marginlab.shows.building import show_of
from marginlab.shows.experiments import frame_of
from marginlab.shows.runs import labels_of, run_for
from marginlab.shows.types import Show, Worked
from marginlab.text import Catalogue, catalogue
from marginlab.workers import shared_out

MAX_ROWS = 5_000  # more would make each edit wait for a table that nobody reads
MAX_WEIGHTS = 50_000  # over all its rows
RESULTS = {"votes": "table.result_voted", "pocket": "table.result_pocket"}

Column = tuple[str, list[str]]  # the symbols under its heading, and its cells


class Writer:
    """Writes one run's numbers, labels and weights as its course does."""

    def __init__(self, trace: Trace, convention: Convention, labels: Sequence[str]) -> None:
        self.trace, self.convention = trace, convention
        self.labels = labels or labels_of(Points.of(trace), trace.learner, convention)
        self.number = cache(Notation.of(trace).number)

    def vector(self, values: Iterable[float]) -> str:
        return bracketed([self.number(value) for value in values])

    def each(self, values: Floats) -> list[str]:
        """A cell for each row, which is a number or a vector."""
        return [self.vector(row) for row in values.reshape(len(values), -1).tolist()]

    def classes(self, y: Floats) -> list[str]:
        return [self.labels[max(0, int(label))] for label in y.tolist()]

    def shown(self, weights: Floats) -> Floats:
        return self.convention.written(weights) if self.trace.options.bias else weights[..., :-1]

    def weights(self, states: Floats) -> Column:
        """With many classes, a cell has a line for each."""
        names = self.convention.weight_names(self.trace.X.shape[1], self.trace.options.bias)
        symbols, written = shortened(names), self.shown(states)
        if written.ndim == 2:
            return symbols, self.each(written)
        named = (zip(self.labels, self.each(rows), strict=True) for rows in written)
        return symbols, ["\n".join(f"{name}: {row}" for name, row in rows) for rows in named]

    def model(self, weights: Floats) -> str:
        """In a sentence."""
        if weights.ndim == 2:
            rows = zip(self.labels, self.each(self.shown(weights)), strict=True)
            return ", ".join(f"w({name}) = {row}" for name, row in rows)
        has_bias, written = self.trace.options.bias, self.convention.written(weights)
        if has_bias and self.convention.bias_form == "first":
            return f"w = {self.vector(written)}"
        bias = f", {self.convention.bias_name} = {self.number(written[-1])}" * has_bias
        return f"w = {self.vector(weights[:-1])}{bias}"


def worked_table(
    trace: Trace, text: Catalogue, convention: Convention = PLAIN, labels: Sequence[str] = ()
) -> Worked:
    """`labels` name the classes, in their order."""
    writer = Writer(trace, convention, labels)
    columns = columns_of(writer, text)
    is_delta = convention.labels != "signs"
    headings = [
        text("table.t" if is_delta and group == "y" else f"table.{group}", symbols=symbols)
        for group, (symbols, _) in columns.items()
    ]
    rows = [list(row) for row in zip(*(cells for _, cells in columns.values()), strict=True)]
    return Worked(
        list(columns), headings, rows, result_in(writer, text), conditions_in(writer, text)
    )


def columns_of(writer: Writer, text: Catalogue) -> dict[str, Column]:
    trace, table = writer.trace, step_table(writer.trace)

    def gathered(symbols: dict[str, str]) -> Column:
        names = [k for k in symbols if k in table and (trace.options.bias or symbols[k] != "b")]
        values = np.column_stack([table[name] for name in names])
        return bracketed([symbols[name] for name in names]), writer.each(values)

    if trace.kernel:
        w = {f"w{k}": name for k, name in enumerate(subscripted("w", trace.X.shape[1]), start=1)}
        model = w | {"alpha": "α", "b": "b"}
        before, after = gathered({f"{k}_before": v for k, v in model.items()}), gathered(model)
    else:
        symbols, cells = writer.weights(trace.trained_weights)
        before, after = (symbols, cells[:-1]), (symbols, cells[1:])

    step, size = gathered({"step": ""}), gathered({"step_size": ""})
    if trace.learner.is_solver:
        pair = gathered({"point_i": "i", "point_j": "j"})
        alphas = gathered({"alpha_i": "αᵢ", "alpha_j": "αⱼ"})
        middle = {"pair": pair, "before": before, "step_size": size, "alphas": alphas}
    elif trace.learner.is_online:
        middle = sample_columns(writer, text, before, size)
    elif trace.learner.descends:
        middle = {"before": before, "objective": gathered({"objective": ""}), "step_size": size}
    else:
        wrong = [listed(rows.split()) or "–" for rows in table["wrong_points"]]
        middle = {"before": before, "wrong": ("", wrong), "step_size": size}
    columns = {"step": step, **middle, "after": after}
    if kept := kept_by(trace):
        weights = trace.weights
        columns[kept] = gathered({kept: ""}) if weights is None else writer.weights(weights[1:])
    return columns


def sample_columns(
    writer: Writer, text: Catalogue, before: Column, size: Column
) -> dict[str, Column]:
    trace, scores = writer.trace, writer.trace.sample_scores
    assert scores is not None
    y, judged = trace.y[trace.order], [text(f"table.verdicts.{each}") for each in verdicts(trace)]
    columns = {
        "x": ("", writer.each(trace.X[trace.order])),
        "y": ("", writer.classes(y)),
        "before": before,
        "score": ("", writer.each(scores)),
    }
    if trace.learner.is_multiclass or trace.X.shape[1] > 2:
        del columns["before"]  # it is the row above, and would crowd out the result
    if trace.learner.is_multiclass:
        return columns | {"prediction": ("", writer.classes(trace.predicted(scores)))}
    if writer.convention.labels != "signs":
        output, labelled = outputs(y, trace.updated), writer.convention.labelled
        columns["output"] = "", writer.classes(output)
        return columns | {"difference": ("", writer.each(labelled(y) - labelled(output)))}
    if trace.learner.band.kind == "fit":
        return columns | {"residual": ("", writer.each(y - scores))}
    return columns | {"verdict": ("", judged), "step_size": size}


def conditions_in(writer: Writer, text: Catalogue) -> str:
    """The start and the conventions, on which courses differ."""
    trace = writer.trace
    options, learner = trace.options, trace.learner
    if learner.is_solver:
        return ""
    if not learner.takes_initial:
        start = "α = 0" + ", b = 0" * options.bias
    elif not learner.is_multiclass:
        start = writer.model(np.array(options.initial))
    else:
        rows = np.reshape(options.initial, (len(writer.labels), -1))
        start = writer.model(rows) if rows.any() else "W = 0"
    tie = "classes" if learner.is_multiclass else options.tie
    parts = [
        text("table.start", model=start),
        text("table.passes", count=options.passes) if options.passes else text("table.until_clean"),
        text("table.shuffled" if options.shuffle else "table.in_order") * learner.is_online,
        text(f"table.tie.{tie}", negative=writer.labels[0], positive=writer.labels[1]),
        text("table.no_bias") * (not options.bias),
        text("table.held_bias", name=writer.convention.bias_name) * (not options.learn_bias),
    ]
    return " · ".join(filter(None, parts))


def result_in(writer: Writer, text: Catalogue) -> str:
    """The answer that an exercise asks for."""
    trace = writer.trace
    weights = trace.iterates if trace.weights is None else trace.weights
    parts = [] if weights is None else [writer.model(weights[-1])]
    if weights is None and trace.biases is not None and trace.options.bias:
        parts.append(f"b = {writer.number(trace.biases[-1])}")
    if trace.kernel:
        parts.append(f"α = {writer.vector(trace.alphas)}")
    model = ", ".join(parts).replace("= ≈", "≈ ")
    key = RESULTS.get(kept_by(trace), "table.result")
    return text(key, model=model, updates=int(trace.updated.sum()))


def homework_trace(experiment: Experiment, explain: bool = False) -> Trace:
    dimension, rows = experiment.shape
    most = min(MAX_ROWS, MAX_WEIGHTS // (rows * (dimension + 1)))
    experiment.check_size(most=most)
    return experiment.run(explain=explain, max_steps=most)


@cached
@shared_out(job_size)
def homework_show(experiment: Experiment, language: str) -> Show:
    text, trace = catalogue(language), homework_trace(experiment, explain=True)
    run = run_for(experiment, trace, text)
    table = worked_table(trace, text, experiment.convention, run["points"]["labels"])
    is_binary = not trace.learner.is_multiclass and not trace.learner.is_solver
    is_followed = experiment.training.labels == experiment.convention.labels
    if is_binary and not (is_followed or experiment.convention.has_targets):
        table = replace(table, conditions=f"{table.conditions} · {text('table.own_rule')}")
    return show_of([run], text, "steps", frame=frame_of(experiment), table=table)
