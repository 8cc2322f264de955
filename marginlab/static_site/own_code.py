"""The files of a teacher's own learners, with the modules beside them that they import."""

import ast
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from learners import InputError

AT_HAND = {*sys.stdlib_module_names, "numpy", "learners", "marginlab"}


def own_code(paths: Sequence[Path]) -> tuple[list[str], dict[str, bytes]]:
    """The names of these files on the site, and the content of all that they need."""
    names, contents = [], {}
    for number, path in enumerate(map(Path.absolute, paths)):
        names.append(f"course/{number}/{path.name}")
        for file in needed_by(path):
            name = file.relative_to(path.parent).as_posix()
            contents[f"course/{number}/{name}"] = file.read_bytes()
    return names, contents


def needed_by(path: Path) -> list[Path]:
    found = [path]
    for file in found:
        for name in imported_by(file):
            beside = [*path.parent.glob(f"{name}.py"), *path.parent.glob(f"{name}/**/*.py")]
            if name not in AT_HAND and not beside:
                raise InputError(
                    f"{file.name} imports {name}, which Python in a browser does not have. "
                    "A published learner can use NumPy and the standard library."
                )
            found += [each for each in beside if name not in AT_HAND and each not in found]
    return found


def imported_by(file: Path) -> Iterator[str]:
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (each.name.partition(".")[0] for each in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0]
