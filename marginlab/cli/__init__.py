"""The `marginlab` command. Each part is imported when it is asked for, so help comes at once."""

import socket
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper
from pathlib import Path

from marginlab import __version__

# Each module has `add_arguments(parser)` and `run(arguments)`.
COMMANDS = {
    "trace": ("marginlab.cli.trace", "print the step table of a data file as CSV"),
    "export": ("marginlab.cli.export", "write a page, figure, animation, table or experiment"),
}


def main(argv: Sequence[str] | None = None) -> int:
    escape_what_cannot_be_printed()
    words = sys.argv[1:] if argv is None else argv
    arguments = parser_for(words).parse_args(words)
    from learners import InputError

    try:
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
    parser.set_defaults(run=serve)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, (home, summary) in COMMANDS.items():
        command = commands.add_parser(
            name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."
        )
        if name in words:
            module = import_module(home)
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser


def serve(arguments: Namespace) -> int:
    host, port = arguments.host, arguments.port
    check_address(host, port)
    from streamlit.web.cli import main as streamlit

    options = [f"--server.address={host}", f"--server.port={port}"]
    streamlit(["run", str(app_script()), *options], prog_name="streamlit")
    return 0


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
