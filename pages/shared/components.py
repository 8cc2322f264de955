"""The parts of a page that are our own JavaScript, as Streamlit components."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from marginlab.player.packing import pack
from marginlab.shows.building import extended
from marginlab.shows.types import Show
from pages.shared.mailbox import Listener, current_mailbox
from pages.shared.turns import line

Json = Mapping[str, Any]

SCRIPT = """
const {{ load }} = await import(new URL("player.js", document.baseURI));
export default load("streamlit/components.js").{name};
"""


def mount(
    name: str, key: str, data: Json, encode: Callable[[Json], Any] = dict, **options: Any
) -> Any:
    component = st.components.v2.component(
        f"marginlab_{name}", js=SCRIPT.format(name=name), isolate_styles=False
    )
    return component(
        key=key, data=encode({**data, **current_mailbox().stamp, "key": key}), **options
    )


def listen(key: str, listener: Listener) -> None:
    """Take the messages of the component with this key, whether or not it is on screen."""
    current_mailbox().listeners[key] = listener


def player(page: str, show: Show, listener: Listener) -> None:
    listen(f"player-{page}", listener)
    mount("player", f"player-{page}", extended(show, page=page), pack)
    line.to_the_back()


def slider(key: str, dial: Json, listener: Listener) -> None:
    """Unlike `st.slider`, it reports while it is dragged."""
    listen(key, listener)
    mount("slider", key, dial)


def downloads(offers: Sequence[Json]) -> None:
    """Unlike `st.button`, each press also reports the step, zoom and layers on screen."""
    mount("downloads", "downloads", {"offers": offers})
