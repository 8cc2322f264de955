"""`marginlab mark FOLDER ANSWERS…`: a gradebook, feedback and a summary.

The heavy imports wait inside the functions, so that `--help` answers at once.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from marginlab.cli.folders import update, written_in

HANDED_OUT = ("answer-page.html", "codes.csv", "sheets.html", "keys.html", "secret.txt")


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    hint = "from marginlab assign, or its assignment.json; or a ZIP archive from the app"
    add("assignment", metavar="FOLDER", type=Path, help=hint)
    hint = "answer files, folders or ZIP archives of them, and the filled-in paper.xlsx"
    add("answers", metavar="ANSWERS", type=Path, nargs="+", help=hint)
    add("--out", metavar="FOLDER", type=Path, help="default: marks, beside assignment.json")


def files_in(paths: Sequence[Path], skipped: Sequence[Path]) -> tuple[tuple[str, Path], ...]:
    """Each once, however often it is named. `skipped` are files or folders inside those named."""
    from marginlab.grading.archives import is_hidden

    found, ours = {}, {each.resolve() for each in skipped}
    for path in paths:
        if not path.is_dir():
            found[path.resolve()] = path
        for file in filter(Path.is_file, sorted(path.rglob("*"))):
            inner, place = file.relative_to(path), file.resolve()
            if not is_hidden(inner.as_posix()) and ours.isdisjoint([place, *place.parents]):
                found[place] = file
    return tuple((file.as_posix(), file) for file in found.values())


def run(arguments: Namespace) -> int:
    from marginlab.grading.assignment import ASSIGNMENT
    from marginlab.grading.decisions import DECISIONS
    from marginlab.grading.handing_back import commonest_slips, handed_back, headline, to_look_at
    from marginlab.grading.jobs import mark
    from marginlab.text import catalogue

    path, text = arguments.assignment, catalogue()
    path = path / ASSIGNMENT if path.is_dir() else path
    out = arguments.out or path.with_name("marks")
    kept = [path, *filter(Path.is_file, [path.with_name(DECISIONS), out / DECISIONS])]
    ours = [
        *kept,
        *map(path.with_name, ("marks", *HANDED_OUT)),
        *map(out.joinpath, written_in(out)),
    ]
    results, _ = mark(files_in(kept, []), files_in(arguments.answers, ours))
    files = handed_back(results)
    spared = update(files, out)

    print(headline(results, text))
    if decided := sum(not each.decision.is_empty for each in results.students):
        print(text("marks.decided", count=decided))
    if rows := to_look_at(results, text):
        print(f"\n{text('marks.look')}:")
        print(
            *(f"  {' '.join(filter(None, who))}{': ' * any(who)}{what}" for *who, what in rows),
            sep="\n",
        )
    if any(each.status == "repeated" for each in results.students):
        print("Keep one file for each student, or choose in the app, under My class.")
    if rows := commonest_slips(results, text)[:5]:
        print(f"\n{text('marks.slips')}, by the number of students:")
        print(*(f"  {count:>3}  {problem}: {slip}" for count, _, problem, slip in rows), sep="\n")
    names = ", ".join(spared.get(name, name) for name in files if "/" not in name)
    print(f"\nWrote {names} and feedback/ to {out}.")
    if spared:
        print("These were edited, or not written by this command, and are left as they are:")
        print(*(f"  {name}; the new one is {new}" for name, new in spared.items()), sep="\n")
    return 0
