"""`marginlab runtime`."""

from argparse import ArgumentParser, Namespace


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "It is kept in ~/.marginlab/runtime, or in the folder MARGINLAB_RUNTIME."


def run(_: Namespace) -> int:
    from marginlab.static_site import runtime

    runtime.fetch(print)
    print(f"Python for the browser is in {runtime.folder()}")
    return 0
