"""A problem as it is laid out, alike on paper, in the answer page, in the key and in feedback."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from learners.geometry import Floats
from marginlab.grading.tasks import Task
from marginlab.homework.marking import CLASSES, weight_order
from marginlab.homework.notation import Notation, signed
from marginlab.text import Catalogue

CHOICES = {"updates": ("yes", "no"), "pocket": ("yes", "no"), "prediction": tuple(CLASSES)}
FRACTIONS = Notation()

Row = Mapping[str, str]  # what stands in the boxes of one step, by their names


@dataclass(frozen=True)
class Column:
    heading: str
    boxes: dict[str, str]  # the symbol above each

    @property
    def is_wide(self) -> bool:
        return len(self.boxes) > 1


@dataclass(frozen=True)
class TaskTable:
    """What the template `grading/parts.html` writes of a problem."""

    rule: str
    title: str
    start: str
    statement: str
    step: str  # the heading of the first column
    label: str  # the symbol of a sample's class
    columns: list[Column]
    boxes: list[tuple[Column, str, bool]]  # each by its name, and whether it opens a wide column
    steps: list[tuple[str, str, Row]]  # each with its x and y


def columns_of(task: Task, text: Catalogue) -> list[Column]:
    def single(name: str) -> Column:
        return Column(text(f"task.column.{name}"), {name: ""})

    def weights(heading: str, row: str = "") -> Column:
        order = weight_order(task.convention.bias_form)
        symbols = task.convention.weight_names(2, True)
        return Column(heading, {name + row: s for name, s in zip(order, symbols, strict=True)})

    if task.start.ndim == 2:
        scores = Column(text("task.column.score"), {f"score_{name}": name for name in CLASSES})
        rows = [weights(text("task.column.row", name=name), f"_{name}") for name in CLASSES]
        return [scores, single("prediction"), *rows]
    size, kept = (
        ["step_size"] * bool(task.learner.hinge_step),
        ["errors", "pocket"] * task.has_pocket,
    )
    first = map(single, ["score", "updates", *size])
    return [*first, weights(text("task.column.weights")), *map(single, kept)]


def boxes_of(task: Task, text: Catalogue) -> list[str]:
    return [name for column in columns_of(task, text) for name in column.boxes]


def label_of(task: Task, y: float) -> str:
    if task.start.ndim == 2:
        return CLASSES[int(y)]
    return str(int(y > 0)) if task.convention.labels == "zero_one" else signed(y)


def givens_of(task: Task, text: Catalogue) -> list[str]:
    """All that differs from one student to the next: the start, then each x and y."""
    written = task.convention.written(np.atleast_2d(task.start))
    names = [f"w({name})" for name in CLASSES] if len(written) > 1 else ["w"]
    start = ", ".join(
        f"{name} = {FRACTIONS.vector(w)}" for name, w in zip(names, written, strict=True)
    )
    opening = text("task.start", start=start)
    if task.has_pocket:
        opening += " " + text("task.pocket_start", count=task.errors_of(task.start))
    samples = (
        (FRACTIONS.vector(x), label_of(task, y)) for x, y in zip(task.X, task.y, strict=True)
    )
    return [opening, *(cell for sample in samples for cell in sample)]


def conventions_in(task: Task, text: Catalogue) -> str:
    """What holds for every problem on the sheet."""
    training = task.training
    held = "" if training.learn_bias else text("task.held", name=task.convention.bias_name)
    return " ".join(filter(None, [text(f"task.form.{training.bias_form}"), held, text("task.how")]))


def rule_in(task: Task, text: Catalogue) -> str:
    training, is_delta = task.training, task.convention.labels != "signs"
    numbers = {k: FRACTIONS.number(v) for k, v in task.learner.values.items() if type(v) is float}
    low, high = label_of(task, 0 if task.start.ndim == 2 else -1), label_of(task, 1)
    values = numbers | {
        "below": "≤" if training.tie == "mistake" else "<",
        "low": low,
        "high": high,
    }
    values["tie"] = text(f"task.tie.{training.tie}", low=low, high=high)
    return text(f"task.rule.{'delta' if is_delta else task.rule}", **values)


def key_of(task: Task) -> list[Row]:
    trace, rows = task.trace, []
    assert trace.weights is not None and trace.sample_scores is not None
    for t, (score, size) in enumerate(zip(trace.sample_scores, trace.step_sizes, strict=True)):
        row = numbered(task, score, trace.trained_weights[t + 1])
        row |= {"updates": "yes" if size else "no", "step_size": FRACTIONS.number(size)}
        if task.start.ndim == 2:
            row["prediction"] = CLASSES[score.argmax()]
        if task.has_pocket and size:
            is_pocketed = (trace.weights[t + 1] != trace.weights[t]).any()
            row |= {
                "errors": str(task.errors_of(trace.trained_weights[t + 1])),
                "pocket": "yes" if is_pocketed else "no",
            }
        rows.append(row)
    return list(rows)


def numbered(task: Task, score: Floats, weights: Floats) -> dict[str, str]:
    suffixes = [f"_{name}" for name in CLASSES] if weights.ndim == 2 else [""]
    written, order = (
        task.convention.written(np.atleast_2d(weights)),
        weight_order(task.convention.bias_form),
    )
    numbers: dict[str, float] = {}
    for suffix, s, w in zip(suffixes, np.atleast_1d(score), written, strict=True):
        numbers |= {
            name + suffix: value for name, value in zip(("score", *order), (s, *w), strict=True)
        }
    return {name: FRACTIONS.number(value) for name, value in numbers.items()}


def in_words(entry: str, text: Catalogue) -> str:
    return text(f"practice.{entry}") if entry in CHOICES["updates"] else entry


def table_of(task: Task, text: Catalogue, givens: list[str], rows: Sequence[Row] = ()) -> TaskTable:
    """Without rows, its boxes are empty."""
    columns, (start, *samples) = columns_of(task, text), givens
    boxes = [
        (each, name, each.is_wide and not k)
        for each in columns
        for k, name in enumerate(each.boxes)
    ]
    filled = (
        {name: in_words(row.get(name, ""), text) for _, name, _ in boxes}
        for row in rows or [{}] * len(task.y)
    )
    return TaskTable(
        rule=task.rule,
        title=text.learner(task.learner),
        start=start,
        statement=rule_in(task, text),
        step=text("table.step"),
        label="t" if task.convention.labels != "signs" else "y",
        columns=columns,
        boxes=boxes,
        steps=[*zip(samples[::2], samples[1::2], filled, strict=False)],
    )
