"""The player's modules and styles as one script, for the app, a notebook or a lone HTML file."""

import json
from functools import cache
from glob import glob
from pathlib import Path

HERE = Path(__file__).parent
WEB = HERE / "web"


@cache
def bundle() -> str:
    """Script text that declares `load(path)`, which imports one of the modules in `web`."""
    files = {path.as_posix(): (WEB / path).read_text(encoding="utf-8") for path in sources()}
    loader = (HERE / "loader.js").read_text(encoding="utf-8").replace("export ", "")
    return f"{loader}\nconst load = loaderOf({script_json(files)});\n"


def sources() -> list[Path]:
    """The modules and styles, without the hidden files that Finder, editors and Jupyter leave."""
    found = glob("**", root_dir=WEB, recursive=True)  # noqa: PTH207 (pathlib includes those)
    return sorted(path for path in map(Path, found) if path.suffix in (".js", ".css"))


def script_json(value: object) -> str:
    """JSON that cannot close the script element that holds it."""
    return json.dumps(value).replace("<", "\\u003c")
