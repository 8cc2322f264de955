"""The Export dialog: files to download, the run as Python, and opening a saved experiment."""

from collections.abc import Callable, Iterator
from functools import partial

from learners import InputError
from marginlab.native import IN_BROWSER
from marginlab.views.controls import (
    Control,
    Order,
    button,
    download,
    files,
    fold,
    group,
    prose,
    switch,
)
from marginlab.views.page import Dialog, Page
from marginlab.views.run_page import RunPage
from marginlab.views.snippet import python_snippet

# The endings of each kind of file that a page of runs can offer. `export/formats.py` makes them.
ENDINGS = {
    "page": ("html",),
    "figure": ("svg", "pdf", "png"),
    "filmstrip": ("svg", "pdf", "png"),
    "animation": ("gif",),
    "steps": ("csv",),
    "points": ("csv",),
    "experiment": ("json",),
    "weights": ("csv",),
    "final_weights": ("csv",),
}
OF_DATA = ("points", "experiment")  # These need no player.
FIGURES = ("figure", "filmstrip", "animation")


def export_button(page: Page) -> Control:
    label, show = page.text("export.title"), partial(page.with_dialog, "export")
    return button("export", label, show, help=page.text("export.help"))


def downloads(page: RunPage, words: str = "export.kind") -> Iterator[Control]:
    curves = page.choices.get("curves") != "False"
    kinds = page.exports if page.is_playing else OF_DATA
    for kind in (each for each in kinds if not (IN_BROWSER and each in FIGURES)):
        label, hint = page.text(f"{words}.{kind}"), page.text(f"{words}.{kind}_help")
        orders = [Order(kind=kind, ending=ending, curves=curves) for ending in ENDINGS[kind]]
        buttons = [download(order, order["ending"].upper()) for order in orders]
        yield group("offer", buttons, kind, label) | {"help": hint}


def export_dialog(page: RunPage, open_saved: Callable[[str, bytes], Page]) -> Dialog:
    text, controls = page.text, [*downloads(page)]
    if page.is_playing and IN_BROWSER:
        controls.append(prose(text("export.figures_elsewhere"), "caption"))
    elif page.is_playing:
        controls.append(
            switch(
                "curves",
                text("export.curves"),
                page.choices.get("curves") != "False",
                lambda is_on: page.with_choices({"curves": str(is_on)}),
                help=text("export.curves_help"),
            )
        )
    try:
        code = prose(python_snippet(page), "code")
    except InputError as error:
        code = page.refusal(error)

    def take(names: list[str]) -> Page:
        return open_saved("".join(names[:1]), page.request.own.get("saved.0", b""))

    opener = files("saved", text("export.open"), take, help=text("export.open_help"))
    return Dialog(
        text("export.title"), [*controls, fold("python", text("export.python"), [code]), opener]
    )
