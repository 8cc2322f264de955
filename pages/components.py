"""The player, the live slider and the downloads, as Streamlit components."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from marginlab.player.packing import pack
from marginlab.player.payload import Json

SCRIPT = """
const {{ load }} = await import(new URL("player.js", document.baseURI));
export default (await load("streamlit/components.js")).{name};
"""

Listener = Callable[[dict[str, Any]], None]


def last_message(key: str) -> dict[str, Any]:
    message = st.session_state.get(key, {}).get("message")
    return message if isinstance(message, dict) else {}


def mount(
    name: str, key: str, data: Json, listener: Listener, encode: Callable[[Json], Any]
) -> None:
    """The reply names the last message, which tells the browser that it may send the next."""

    def deliver() -> None:
        if message := last_message(key):
            listener(message)

    component = st.components.v2.component(
        f"marginlab_{name}", js=SCRIPT.format(name=name), isolate_styles=False
    )
    component(
        key=key,
        data=encode(data | {"acknowledged": last_message(key).get("id")}),
        on_message_change=deliver,
    )


def player(page: str, show: Json, listener: Listener) -> None:
    mount("player", f"player-{page}", show | {"page": page}, listener, pack)


def slider(key: str, dial: Json, listener: Listener) -> None:
    """Unlike `st.slider`, it reports while it is dragged."""
    mount("slider", key, dial, listener, dict)


def downloads(offers: list[Json], listener: Listener) -> None:
    """Unlike `st.button`, each press also reports the step, zoom and layers on screen."""
    mount("downloads", "downloads", {"offers": offers}, listener, dict)


def delivery(file: Json) -> None:
    """Has the browser save a file, once."""
    mount("delivery", "delivery", file, lambda _: None, dict)
