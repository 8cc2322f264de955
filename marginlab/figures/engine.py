"""Runs the player's modules in V8. Only they are code there; a show goes in as bytes."""

import json
import posixpath
import re
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

from py_mini_racer import MiniRacer

from marginlab.player.bundle import WEB, sources
from marginlab.player.packing import pack

# The little of a browser that the modules need, and a stand-in for `import`, which V8 leaves out.
PRELUDE = """
const performance = { now: () => 0 };
const matchMedia = () => ({ matches: true }); // reduced motion: no step is caught in mid-glide
class TextDecoder { // a show's header is ASCII
  decode = (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
}
const [makers, modules] = [{}, {}];
const load = (path) => (modules[path] ??= makers[path]());
"""
IMPORT = re.compile(r'^(import|export) (\{[^}]*\}|\* as (\w+)) from "(.+)";$', re.MULTILINE)
EXPORT = re.compile(r"^export (?=(?:async )?(?:function|const|class) (\w+))", re.MULTILINE)

# V8 crashes the process if a thread enters it that does not descend from the one that started it
# (issues.chromium.org/360909072), and each of Streamlit's reruns is a new thread.
v8_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="v8")


def maker(path: str) -> str:
    """A module as a function that returns its exports."""
    source = (WEB / path).read_text(encoding="utf-8")
    names = EXPORT.findall(source)

    def imported(match: re.Match[str]) -> str:
        keyword, bindings, whole, relative = match.groups()
        if keyword == "export":
            names.append(f"...{bindings}")
        target = posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))
        return f'const {whole or bindings.replace(" as ", ": ")} = load("{target}");'

    body = EXPORT.sub("", IMPORT.sub(imported, source)).replace("export {};", "")
    return f'makers["{path}"] = () => {{ "use strict"; {body}\nreturn {{ {", ".join(names)} }}; }};'


@cache
def program() -> str:
    paths = [path.as_posix() for path in sources() if path.parts[0] in ("core", "picture")]
    return PRELUDE + "\n".join(map(maker, paths))


def evaluate(show: Mapping[str, Any], expression: str) -> Any:
    """An expression in `show` and `load(path)`. What is not finite comes back as None."""
    return json.loads(v8_thread.submit(in_new_context, pack(show), expression).result())


def in_new_context(packed: bytes, expression: str) -> str:
    """The context takes its memory with it."""
    with MiniRacer() as context:
        context.eval(program())
        memory = context.eval(f"globalThis.packed = new ArrayBuffer({len(packed)})")
        assert isinstance(memory, memoryview)
        memory[:] = packed
        context.eval('const show = load("core/payload.js").unpack(new Uint8Array(packed))')
        return str(context.eval(f"JSON.stringify({expression})"))
