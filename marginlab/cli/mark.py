"""`marginlab mark FOLDER ANSWERS…`: a gradebook, feedback and a summary.

The heavy imports wait inside the functions, so that `--help` answers at once.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from marginlab.cli.assign import write


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "assignment",
        metavar="FOLDER",
        type=Path,
        help="from marginlab assign, or its assignment.json",
    )
    hint = "answer files, folders or ZIP archives of them, and the filled-in paper.xlsx"
    add("answers", metavar="ANSWERS", type=Path, nargs="+", help=hint)
    add("--out", metavar="FOLDER", type=Path, help="default: marks, beside assignment.json")


def files_in(paths: Sequence[Path], skipped: Sequence[Path]) -> Iterator[tuple[str, bytes]]:
    """Each once, however often it is named."""
    from marginlab.grading.submissions import check_size, is_hidden

    found = {}
    for path in paths:
        inside = (
            p for p in sorted(path.rglob("*")) if not is_hidden(p.relative_to(path).as_posix())
        )
        for file in filter(Path.is_file, inside) if path.is_dir() else [path]:
            if not any(file.resolve().is_relative_to(each.resolve()) for each in skipped):
                found[file.resolve()] = file
    check_size(len(found), sum(file.stat().st_size for file in found.values()))
    return ((file.as_posix(), file.read_bytes()) for file in found.values())


def run(arguments: Namespace) -> int:
    from marginlab.data.reading import contents
    from marginlab.grading.assignment import assignment_in
    from marginlab.grading.handing_out import ASSIGNMENT
    from marginlab.grading.results import (
        commonest_slips,
        handed_back,
        headline,
        results_of,
        to_look_at,
    )
    from marginlab.text import catalogue

    path, text = arguments.assignment, catalogue()
    path = path / ASSIGNMENT if path.is_dir() else path
    out = arguments.out or path.with_name("marks")
    ours = [path, path.with_name("marks"), *path.parent.glob("*.html")]
    results = results_of(assignment_in(contents(path)), files_in(arguments.answers, ours))
    write(handed_back(results), out)

    print(headline(results, text))
    if rows := to_look_at(results, text):
        print(f"\n{text('marks.look')}:")
        print(
            *(f"  {' '.join(filter(None, who))}{': ' * any(who)}{what}" for *who, what in rows),
            sep="\n",
        )
    if rows := commonest_slips(results, text)[:5]:
        print(f"\n{text('marks.slips')}, by the number of students:")
        print(*(f"  {count:>3}  {problem}: {slip}" for count, _, problem, slip in rows), sep="\n")
    print(f"\nWrote gradebook.csv, gradebook.xlsx, summary.html and feedback/ to {out}.")
    return 0
