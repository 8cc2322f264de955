"""The player's modules and styles as one script, for the app, a notebook or a lone HTML file.

None of those has a place for relative imports to be relative to, and the figures' V8 has no
`import` at all. So each module becomes a function, which also loads much faster than a hundred
files. Only named imports and exports are understood.
"""

import json
import posixpath
import re
from collections.abc import Iterable
from functools import cache
from glob import glob
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
# The wheel has the front end inside the package, and a checkout has it beside.
WEB = PACKAGE / "web" if (PACKAGE / "web").is_dir() else PACKAGE.parent / "web"
IMPORT = re.compile(r'^(import|export) (\{[^}]*\}|\* as (\w+)) from "(.+)";$', re.MULTILINE)
EXPORT = re.compile(r"^export (?=(?:async )?(?:function|const|class) (\w+))", re.MULTILINE)
# A comment on lines of its own, which is a fifth of what a browser would download.
COMMENT = re.compile(r"^ *(?://.*|/\*\*(?:(?!\*/)[\s\S])*\*/)\n", re.MULTILINE)
LOADER = """
const [makers, modules] = [{}, {}];
const load = (path) => (modules[path] ??= makers[path]());
"""
STYLES = """
const sheet = document.getElementById("ml-styles") ?? document.createElement("style");
document.head.append(Object.assign(sheet, {{ id: "ml-styles", textContent: {styles} }}));
"""


@cache
def bundle(entry: str) -> str:
    """Script text that adds the styles to its page, and declares `load(path)`.

    It has the modules that `entry` needs, and the styles of the folders that they are in.
    """
    scripts = needed_by(Path(entry))
    styles = "\n".join((WEB / path).read_text(encoding="utf-8") for path in sheets_of(scripts))
    return STYLES.format(styles=script_json(styles)) + linked(scripts)


def sheets_of(scripts: list[Path]) -> list[Path]:
    folders = {Path("player"), *(path.parent for path in scripts)}
    return [path for path in sources() if path.suffix == ".css" and path.parent in folders]


def needed_by(entry: Path) -> list[Path]:
    found = [entry]
    for path in found:
        for *_, relative in IMPORT.findall((WEB / path).read_text(encoding="utf-8")):
            if (
                target := Path(posixpath.normpath((path.parent / relative).as_posix()))
            ) not in found:
                found.append(target)
    return sorted(found)


def linked(paths: Iterable[Path]) -> str:
    """Script text that declares `load(path)`, which gives the exports of one of these modules."""
    return LOADER + "\n".join(maker(path.as_posix()) for path in paths) + "\n"


def maker(path: str) -> str:
    """A module as a function that returns its exports."""
    source = COMMENT.sub("", (WEB / path).read_text(encoding="utf-8"))
    names = EXPORT.findall(source)

    def imported(match: re.Match[str]) -> str:
        keyword, bindings, whole, relative = match.groups()
        if keyword == "export":
            names.append(f"...{bindings}")
        target = posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))
        return f'const {whole or bindings.replace(" as ", ": ")} = load("{target}");'

    body = EXPORT.sub("", IMPORT.sub(imported, source)).replace("export {};", "")
    return f'makers["{path}"] = () => {{ "use strict"; {body}\nreturn {{ {", ".join(names)} }}; }};'


def sources() -> list[Path]:
    """The modules and styles, without the hidden files that Finder, editors and Jupyter leave."""
    found = glob("**", root_dir=WEB, recursive=True)  # noqa: PTH207 (pathlib includes those)
    return sorted(path for path in map(Path, found) if path.suffix in (".js", ".css"))


def script_json(value: object) -> str:
    """JSON that cannot close the script element that holds it."""
    return json.dumps(value).replace("<", "\\u003c")
