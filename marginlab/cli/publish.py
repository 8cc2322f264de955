"""`marginlab publish`. The work is imported after the arguments are read, so help comes at once."""

import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path

from learners import InputError


def add_arguments(parser: ArgumentParser) -> None:
    hint = "where to write it; files that an earlier `publish` did not write are left alone"
    parser.add_argument("folder", metavar="FOLDER", type=Path, help=hint)


def run(arguments: Namespace) -> int:
    from marginlab.lecture.shelf import shelve
    from marginlab.static_site import runtime
    from marginlab.static_site.building import site
    from marginlab.static_site.folder import write_site

    folder: Path = arguments.folder
    if folder.is_file():
        raise InputError(f"{folder} is a file, and a site needs a folder")
    addresses = []
    for path in [*arguments.lecture, *arguments.more_lectures]:
        try:
            addresses.append(f"{path} is at lecture/?deck={shelve(path)}, without its notes")
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
    runtime.fetch(print)
    print("Recording the pages and the scenes…", flush=True)
    files = site([*arguments.learners, *arguments.more_learners])
    write_site(files, folder)
    print(f"Wrote {folder} ({len(files):,} files, {sum(map(len, files.values())) / 1e6:.1f} MB)")
    for line in addresses:
        print(line)
    print("Copy the folder to any web host. To try it here first, at http://localhost:8000/:")
    print(f"  python -m http.server --bind 127.0.0.1 --directory {shlex.quote(str(folder))}")
    return 0
