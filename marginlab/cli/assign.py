"""`marginlab assign LIST FOLDER`: personal sheets for a class.

The heavy imports wait inside the functions, so that `--help` answers at once.
"""

import os
import sys
from argparse import ArgumentParser, Namespace
from getpass import getpass
from pathlib import Path

from marginlab.cli.conventions import add_conventions
from marginlab.cli.folders import write

SECRET = "MARGINLAB_SECRET"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("list", metavar="LIST", type=Path, help="the class list, as CSV or a workbook")
    add("folder", metavar="FOLDER", type=Path, help="a new folder for the files")
    add(
        "--secret",
        help=f"hard to guess, and new for each assignment; default: ${SECRET}, or it is asked for",
    )
    hint = "default: perceptron,svm,pa; also pocket, pegasos and multi_perceptron; or all"
    add("--algo", default="perceptron,svm,pa", metavar="KEYS", help=hint)
    add("--title", default="", help="such as 'Homework 3'")
    add("--lang", choices=("en", "ja"), default="en")

    add = parser.add_argument_group("the class list").add_argument
    add(
        "--id",
        metavar="COLUMN",
        help="what tells students apart; a header, or a position from 0",
    )
    add("--name", metavar="COLUMN")
    add("--sheet", metavar="NAME", help="of a workbook")
    add("--encoding", default="utf-8-sig", metavar="NAME", help="such as cp932; default: UTF-8")
    add_conventions(parser.add_argument_group("the course's conventions").add_argument)


def run(arguments: Namespace) -> int:
    from learners import InputError
    from marginlab.data.reading import contents
    from marginlab.experiment.training import Training
    from marginlab.grading.assignment import assigned
    from marginlab.grading.codes import new_secret
    from marginlab.grading.handing_out import handed_out
    from marginlab.grading.roster import read_roster
    from marginlab.grading.tasks import PLANS
    from marginlab.text import catalogue

    folder, text = arguments.folder, catalogue()
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise InputError(f"{folder} is already there, and was left as it is; name a new folder")
    columns = {name: getattr(arguments, name) for name in ("id", "name", "sheet", "encoding")}
    try:
        roster = read_roster(contents(arguments.list), **columns)
    except InputError as error:
        about = "encoding" if error.code == "not_text" else error.details.get("about")
        raise InputError(f"{arguments.list}: {error}" + f" Use --{about}." * bool(about)) from None
    print(*(note.written(text) for note in roster.notes), sep="\n", file=sys.stderr)

    secret, made = arguments.secret or os.environ.get(SECRET, ""), ""
    if not secret and sys.stdin.isatty():
        secret = getpass("Secret, or Enter to have one made: ") or (made := new_secret())
    rules = arguments.algo.lower().replace(",", " ").split()
    switches = {"tie": arguments.tie, "labels": arguments.rule, "bias_form": arguments.bias_form}
    training = Training(**switches, learn_bias=not arguments.fixed_bias)
    rules = list(PLANS) if rules == ["all"] else rules
    assignment = assigned(roster.students, secret, rules, training, arguments.title, arguments.lang)
    write(files := handed_out(assignment, made), folder)
    print(f"Wrote sheets for {len(roster.students)} students to {folder}:")
    for name in files:
        print(f"  {name:18}{text(f'assign.file.{Path(name).stem}')}")
    print(f"To mark them: marginlab mark {folder} ANSWERS")
    return 0
