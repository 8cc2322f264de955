"""Compiles Python for the browser, which would otherwise spend most of its start on that.

Bytecode belongs to one version of Python, so Pyodide itself makes it, in the figures' V8.
"""

import marshal
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from py_mini_racer import MiniRacer

from marginlab.figures.engine import v8_thread
from marginlab.static_site.runtime import PINS

PROGRAM = """
import importlib.util, marshal, pathlib

header = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # never out of date
made = {
    name: header + marshal.dumps(compile(source, name, "exec", optimize=level, dont_inherit=True))
    for name, (source, level) in marshal.loads(pathlib.Path("/in").read_bytes()).items()
}
pathlib.Path("/out").write_bytes(marshal.dumps(made, 4))
"""


def compiled(sources: Mapping[str, tuple[bytes, int]]) -> dict[str, bytes]:
    """Each source comes with its level of optimisation, as for `python -O`."""
    given = marshal.dumps(dict(sorted(sources.items())), 2)
    made: dict[str, bytes] = marshal.loads(v8_thread.submit(in_pyodide, given).result())
    return made


def in_pyodide(given: bytes) -> bytes:
    files = PINS["pyodide"].members() | {"in": given}
    # A script has no `import.meta` or `export`, and Pyodide needs neither in a shell.
    glue = files["pyodide.asm.mjs"].decode().replace("import.meta.url", "''")
    with MiniRacer() as v8:
        v8.eval(Path(__file__).with_suffix(".js").read_text(encoding="utf-8"))
        v8.eval(files["pyodide.js"].decode())
        v8.eval(glue.replace("export default", ""))
        for name in ("pyodide.asm.wasm", "python_stdlib.zip", "in"):
            memory = v8.eval(f"given['{name}'] = new ArrayBuffer({len(files[name])})")
            assert isinstance(memory, memoryview)
            memory[:] = files[name]
        run: Any = v8.eval("run")
        return bytes(run(PROGRAM, files["pyodide-lock.json"].decode()).get())
