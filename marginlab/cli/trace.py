"""`marginlab trace FILE --algo KEY`: the step table of a run on a file, as CSV.

The heavy imports wait inside the functions, so that `--help` answers at once.
"""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from marginlab.cli.conventions import add_conventions
from marginlab.cli.lists import allow_file_after_lists

if TYPE_CHECKING:
    from learners import Learner
    from marginlab.data.reading.choosing import Reading
    from marginlab.data.reading.table import Table

# The commonest parameters have a flag of their own; `--set` reaches all of them.
SHORTCUTS = ("eta", "margin", "alpha", "C", "kernel")


def add_arguments(parser: ArgumentParser) -> None:
    file = parser.add_argument(
        "file", metavar="FILE", help="text, a workbook, ARFF, LIBSVM, .mat, .npz, .npy"
    )
    parser.add_argument("--algo", required=True, metavar="KEY", help="perceptron, svm, softmax, …")

    add = parser.add_argument_group("the learner's parameters").add_argument
    for name in SHORTCUTS:
        add(f"--{name}", metavar="VALUE", help=f"short for --set {name}=VALUE")
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="may be repeated")

    add = parser.add_argument_group("columns, by header name or position from 0").add_argument
    hint = "one or more, or all; default: the first two that hold numbers"
    add("--features", nargs="+", metavar="COLUMN", help=hint)
    add("--label", metavar="COLUMN", help="default: the one that looks like classes")
    add("--positive", metavar="CLASS", help="the class that is +1; alone, against the rest")
    add("--negative", metavar="CLASS", help="the class that is -1")
    add("--header", choices=("yes", "no"), help="whether the file has one")
    add("--sheet", metavar="NAME", help="of a workbook; or a matrix, such as X_test")
    add("--decimal", choices=(".", ","), metavar="MARK", help="a point or a comma")
    add("--encoding", default="utf-8-sig", metavar="NAME", help="such as cp1252; default: Unicode")
    add("--subsample", type=int, metavar="N", help="use a seeded choice of N points")

    group = parser.add_argument_group("the course's conventions")
    length, add = group.add_mutually_exclusive_group(), group.add_argument
    length.add_argument("--passes", type=int, default=1, metavar="N", help="default: 1")
    length.add_argument("--until-clean", action="store_true", help="until a pass has no update")
    hint = "a weight for each feature, and the bias; class by class if many; default: zeros"
    add("--initial", nargs="+", metavar="NUMBER", help=hint)
    add("--no-bias", action="store_true", help="keep the line through the origin")
    add_conventions(add)
    add("--shuffle", action="store_true", help="reshuffle each pass; default: the file's order")
    add("--seed", type=int, default=0, metavar="N", help="of the shuffle")
    allow_file_after_lists(parser, file)


def run(arguments: Namespace) -> int:
    """The table goes to standard output, and what the reader assumed to standard error."""
    import numpy as np

    from learners import train
    from marginlab.analysis.step_table import step_table_csv
    from marginlab.cli.start import start_rows, with_classes_for
    from marginlab.experiment.training import Training

    learner, has_bias = learner_of(arguments), not arguments.no_bias
    training = Training(bias=has_bias, labels=arguments.rule, bias_form=arguments.bias_form)
    convention = training.convention(learner)

    reading, table = file_reading(arguments, learner.is_multiclass)
    points = reading.points
    start = np.zeros((len(points.classes), points.dimension + 1))
    if arguments.initial:
        start = start_rows(arguments.initial, learner, points, convention, has_bias)
        points = with_classes_for(start, points)
    trace = train(
        convention.trained(learner),
        points.X,
        points.labels_for(learner),
        passes=None if arguments.until_clean else arguments.passes,
        shuffle=arguments.shuffle,
        seed=arguments.seed,
        bias=has_bias,
        initial=start if learner.is_multiclass else start[0],
        learn_bias=not arguments.fixed_bias,
        tie=arguments.tie,
    )

    remarks = remarks_on(reading, table, points.classes if learner.is_multiclass else None)
    if convention.labels != arguments.rule:
        remarks.append(f"Only the perceptron has a rule with t - o; {learner.key} keeps its own.")
    if trace.status not in ("converged", "pass_limit"):
        remarks.append(f"The run did not converge: {trace.status.replace('_', ' ')}.")
    print(*remarks, sep="\n", file=sys.stderr)
    sys.stdout.write(step_table_csv(trace, convention))
    return 0


def file_reading(arguments: Namespace, is_multiclass: bool) -> tuple[Reading, Table]:
    from marginlab.data.reading import contents, reading_of
    from marginlab.data.reading.choosing import ALL, Choices

    sides = arguments.positive, arguments.negative
    choices = Choices(
        ALL if arguments.features == [ALL] else arguments.features,
        arguments.label,
        *sides,
        subsample=arguments.subsample,
        classes=ALL if is_multiclass and sides == (None, None) else None,
    )
    header = arguments.header and arguments.header == "yes"
    layout = header, arguments.sheet, arguments.decimal, arguments.encoding
    return reading_of(contents(arguments.file), choices, *layout)


def remarks_on(reading: Reading, table: Table, numbered: tuple[str, ...] | None) -> list[str]:
    """What the reader assumed, and last what it could not tell. `numbered` classes are not ±1."""
    from marginlab.data.reading.choosing import SIDE_NOTES, numbering_note
    from marginlab.text import catalogue

    text, doubts = catalogue(), {each.about: each.note(table) for each in reading.columns.doubts}
    notes = [note for note in reading.notes if note not in doubts.values()]
    if numbered:
        names = numbered if len(numbered) > 2 else [numbered[0] or "-1", numbered[1] or "1"]
        notes = [numbering_note(names) if note.key in SIDE_NOTES else note for note in notes]
    return [note.written(text) for note in notes] + [
        text("doubt.command", doubt=note.written(text), option=f"--{about}")
        for about, note in doubts.items()
    ]


def learner_of(arguments: Namespace) -> Learner:
    from learners import EVERY_LEARNER, InputError

    if (kind := EVERY_LEARNER.get(arguments.algo.lower())) is None:
        keys = ", ".join(EVERY_LEARNER)
        raise InputError(f"there is no learner {arguments.algo!r}; use {keys}")
    texts = {name: text for name in SHORTCUTS if (text := getattr(arguments, name)) is not None}
    texts |= dict(setting.partition("=")[::2] for setting in arguments.set)
    # An unknown name is passed on as it is, for the learner to refuse with its list of names.
    params = kind.params
    return kind(**{k: params[k].parse(text) if k in params else text for k, text in texts.items()})
