"""The controls that reach into the browser's store, which Python never sees whole."""

from collections.abc import Callable

from marginlab.views.controls import Control, prose
from marginlab.views.page import Page


def stored_menu(
    page: Page, kind: str, use: Callable[[str], Page], begin: Callable[[], Page] | None = None
) -> Control:
    """The browser lists its pieces of a kind, takes the chosen one in hand, and sends its link."""

    def choose(link: object) -> Page:
        return begin() if begin and link is None else use(str(link))

    control: Control = {"kind": "stored", "id": f"stored.{kind}", "value": kind, "then": choose}
    control["label"] = page.text(f"lab.kind.{kind}.menu")
    return control | {"placeholder": page.text("lab.begin")} if begin else control


def capture_button(page: Page, is_playing: bool = True) -> Control:
    return {"kind": "capture"} if is_playing else prose(page.text("capture.no_view"), "caption")
