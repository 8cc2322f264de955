"""The player's modules and styles as one script, for the app, a notebook or a lone HTML file."""

import json
from functools import cache
from pathlib import Path

HERE = Path(__file__).parent
WEB = HERE / "web"


@cache
def bundle() -> str:
    """Script text that declares `load(path)`, which imports one of the modules in `web`."""
    files = {
        file.relative_to(WEB).as_posix(): file.read_text(encoding="utf-8")
        for file in sorted(WEB.rglob("*.*"))
    }
    loader = (HERE / "loader.js").read_text(encoding="utf-8").replace("export ", "")
    return f"{loader}\nconst load = loaderOf({script_json(files)});\n"


def script_json(value: object) -> str:
    """JSON that cannot close the script element that holds it."""
    return json.dumps(value).replace("<", "\\u003c")
