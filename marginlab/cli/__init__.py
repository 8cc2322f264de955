"""The `marginlab` command. Each part is imported when it is asked for, so help comes at once."""

import socket
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper
from pathlib import Path
from typing import Any

from marginlab import __version__

# Each module has `add_arguments(parser)` and `run(arguments)`.
COMMANDS = {
    "trace": ("marginlab.cli.trace", "print the step table of a data file as CSV"),
    "export": ("marginlab.cli.export", "write a page, handout, figure, animation or table"),
    "publish": ("marginlab.cli.publish", "write the whole lab as a site that needs no server"),
    "runtime": ("marginlab.cli.runtime", "fetch Python for the browser, once"),
    "new": ("marginlab.cli.new", "write a starter deck"),
    "assign": ("marginlab.cli.assign", "give each student on a class list their own problems"),
    "mark": ("marginlab.cli.mark", "mark their answers: a gradebook, feedback and a summary"),
}
LEARNERS_HELP = "a Python file with learners of your own"


def main(argv: Sequence[str] | None = None) -> int:
    escape_what_cannot_be_printed()
    words = sys.argv[1:] if argv is None else argv
    arguments = parser_for(words).parse_args(words)
    from learners import InputError

    try:
        for path in [*arguments.learners, *getattr(arguments, "more_learners", [])]:
            import_module("marginlab.experiment.own_learners").add_learners(path)
        return int(arguments.run(arguments))
    except InputError as error:
        problem = str(error)
    except OSError as error:
        problem = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    print(f"marginlab: {problem}", file=sys.stderr)
    return 1


def escape_what_cannot_be_printed() -> None:
    """A name that the terminal's encoding lacks must not fail a command that has done its work."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def parser_for(words: Sequence[str]) -> ArgumentParser:
    parser = ArgumentParser(
        prog="marginlab",
        description="Watch linear classifiers learn. With no command, start the app.",
    )
    parser.add_argument("--version", action="version", version=f"marginlab {__version__}")
    parser.add_argument("--host", default="localhost", help="where to listen (default: localhost)")
    parser.add_argument("--port", type=int, default=8501, help="(default: 8501)")
    add_files(parser, "--lecture", "FILE", "a deck of your own, to serve at /lecture")
    add_files(parser, "--learners", "FILE.py", LEARNERS_HELP)
    parser.set_defaults(run=serve)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, (home, summary) in COMMANDS.items():
        command = commands.add_parser(
            name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."
        )
        if name in words:
            module = import_module(home)
            module.add_arguments(command)
            if name in ("trace", "export", "publish"):
                add_files(command, "--learners", "FILE.py", LEARNERS_HELP, dest="more_learners")
            if name == "publish":
                hint = "a deck of your own, to lead the site, without its notes"
                add_files(command, "--lecture", "FILE", hint, dest="more_lectures")
            command.set_defaults(run=module.run)
    return parser


def add_files(parser: ArgumentParser, flag: str, shape: str, hint: str, **more: Any) -> None:
    hint += "; may be repeated"
    parser.add_argument(
        flag, action="append", default=[], type=Path, metavar=shape, help=hint, **more
    )


def serve(arguments: Namespace) -> int:
    host, port = arguments.host, arguments.port
    check_address(host, port)
    for path in arguments.lecture:
        print(f"{path} is at http://{host}:{port}/lecture?deck={shelved(path)}", flush=True)
    from streamlit.web.cli import main as streamlit

    options = [f"--server.address={host}", f"--server.port={port}"]
    streamlit(["run", str(app_script()), *options], prog_name="streamlit")
    return 0


def shelved(path: Path) -> str:
    """An error in a scene is told here and on its slide. It does not stop the others."""
    from learners import InputError
    from marginlab.lecture.shelf import deck_named, shelve
    from marginlab.lecture.slides import Tally
    from marginlab.lecture.staging import foreseen_problems, listed
    from marginlab.text import catalogue

    try:
        deck = deck_named(name := shelve(path))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    if problems := foreseen_problems(deck, catalogue(), range(len(deck.tables)), Tally()):
        print(listed(deck, catalogue(), problems), file=sys.stderr)
    return name


def check_address(host: str, port: int) -> None:
    if not 1 <= port <= 65535:
        raise OSError(f"--port must be from 1 to 65535, not {port}")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0].lower()
        raise OSError(
            f"cannot listen on {host}, port {port}: {reason}. Choose another --port or --host."
        ) from None


def app_script() -> Path:
    """`app.py`, with `pages` and `.streamlit` beside it: inside the package, or in a checkout."""
    package = Path(__file__).parents[1]
    installed = package / "app" / "app.py"
    return installed if installed.is_file() else package.parent / "app.py"
