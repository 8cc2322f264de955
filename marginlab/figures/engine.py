"""Runs the player's modules in V8. Only they are code there; a show goes in as bytes."""

import json
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

from py_mini_racer import MiniRacer

from marginlab.player.bundle import linked, sources
from marginlab.player.packing import pack

# The little of a browser that the modules need.
PRELUDE = """
const performance = { now: () => 0 };
const matchMedia = () => ({ matches: true }); // reduced motion: no step is caught in mid-glide
class TextDecoder { // a show's header is ASCII
  decode = (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
}
"""

# V8 crashes the process if a thread enters it that does not descend from the one that started it
# (issues.chromium.org/360909072), and the server answers on many threads.
v8_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="v8")


@cache
def program() -> str:
    return PRELUDE + linked(path for path in sources() if path.parts[0] in ("core", "picture"))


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
