"""`marginlab trace FILE --algo KEY`: the step table of a run on a file, as CSV.

The heavy imports wait inside the functions, so that `--help` answers at once.
"""

from __future__ import annotations

import sys
import warnings
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from learners import Learner
    from marginlab.data.points import Points

# The commonest parameters have a flag of their own; `--set` reaches all of them.
SHORTCUTS = ("eta", "margin", "alpha", "C", "kernel")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="text, a workbook, ARFF, LIBSVM, .mat, .npz, .npy"
    )
    parser.add_argument("--algo", required=True, metavar="KEY", help="perceptron, svm, pa, …")

    add = parser.add_argument_group("the learner's parameters").add_argument
    for name in SHORTCUTS:
        add(f"--{name}", metavar="VALUE", help=f"short for --set {name}=VALUE")
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="may be repeated")

    add = parser.add_argument_group("columns, by header name or position from 0").add_argument
    add("--features", nargs=2, metavar="COLUMN", help="default: the first two that hold numbers")
    add("--label", metavar="COLUMN", help="default: the one that looks like classes")
    add("--positive", metavar="CLASS", help="the class that is +1; alone, against the rest")
    add("--negative", metavar="CLASS", help="the class that is -1")
    add("--header", choices=("yes", "no"), help="whether the file has one")
    add("--sheet", metavar="NAME", help="of a workbook; or a matrix, such as X_test")
    add("--decimal", choices=(".", ","), metavar="MARK", help="a point or a comma")
    add("--encoding", default="utf-8-sig", metavar="NAME", help="such as cp932; default: UTF-8")
    add("--subsample", type=int, metavar="N", help="use a seeded choice of N points")

    group = parser.add_argument_group("the course's conventions")
    length, add = group.add_mutually_exclusive_group(), group.add_argument
    length.add_argument("--passes", type=int, default=1, metavar="N", help="default: 1")
    length.add_argument("--until-clean", action="store_true", help="until a pass has no update")
    add("--initial", nargs=3, type=float, metavar=("W1", "W2", "B"), help="default: 0 0 0")
    add("--no-bias", action="store_true", help="keep the line through the origin")
    add(
        "--tie",
        choices=("positive", "mistake"),
        default="positive",
        help="a score of 0 predicts +1 (the default), or counts as a mistake",
    )
    add("--shuffle", action="store_true", help="reshuffle each pass; default: the file's order")
    add("--seed", type=int, default=0, metavar="N", help="of the shuffle")


def run(arguments: Namespace) -> int:
    """The table goes to standard output, and what the reader assumed to standard error."""
    from learners import train
    from marginlab.analysis.step_table import step_table_csv

    learner = learner_of(arguments)
    points, remarks = points_of(arguments)
    trace = train(
        learner,
        points.X,
        points.y,
        passes=None if arguments.until_clean else arguments.passes,
        shuffle=arguments.shuffle,
        seed=arguments.seed,
        bias=not arguments.no_bias,
        initial=arguments.initial,
        tie=arguments.tie,
    )
    print(*remarks, sep="\n", file=sys.stderr)
    if trace.status not in ("converged", "pass_limit"):
        print(f"The run did not converge: {trace.status.replace('_', ' ')}.", file=sys.stderr)
    sys.stdout.write(step_table_csv(trace))
    return 0


def points_of(arguments: Namespace) -> tuple[Points, list[str]]:
    """With what the reader assumed, and last what it could not tell."""
    from marginlab.data.reading import read_points
    from marginlab.data.reading.notes import AmbiguityWarning
    from marginlab.text import catalogue

    with warnings.catch_warnings(record=True, action="always", category=AmbiguityWarning) as caught:
        points = read_points(
            arguments.file,
            features=arguments.features,
            label=arguments.label,
            positive=arguments.positive,
            negative=arguments.negative,
            header=arguments.header and arguments.header == "yes",
            sheet=arguments.sheet,
            decimal=arguments.decimal,
            encoding=arguments.encoding,
            subsample=arguments.subsample,
        )
    text = catalogue()
    doubts = {
        warning.doubt: text("doubt.command", doubt=warning.doubt, option=f"--{warning.keyword}")
        for record in caught
        if isinstance(warning := record.message, AmbiguityWarning)
    }
    return points, [*(note for note in points.notes if note not in doubts), *doubts.values()]


def learner_of(arguments: Namespace) -> Learner:
    from learners import LEARNERS, InputError

    if (kind := LEARNERS.get(arguments.algo.lower())) is None:
        raise InputError(f"there is no learner {arguments.algo!r}; use {', '.join(LEARNERS)}")
    texts = {name: text for name in SHORTCUTS if (text := getattr(arguments, name)) is not None}
    texts |= dict(setting.partition("=")[::2] for setting in arguments.set)
    # An unknown name is passed on as it is, for the learner to refuse with its list of names.
    params = kind.params
    return kind(**{k: params[k].parse(text) if k in params else text for k, text in texts.items()})
