"""A link as a command or a notebook takes it, with nobody there to read a notice."""

from learners import InputError
from marginlab.views.answer import answer_to
from marginlab.views.explore import Explore
from marginlab.views.run_page import RunPage


def linked_page(link: str) -> RunPage:
    """Where the app would fall back to a default, this raises `InputError`.

    >>> page = linked_page("http://localhost:8501/explore?algo=pa1&step=7")
    >>> page.axes, page.view
    (['C'], {'step': 7})
    """
    return checked(answer_to(link))


def checked(page: RunPage) -> RunPage:
    for piece in page.ignored:
        if piece.reason == "unused":
            raise InputError(f"the link's {piece.key!r} means nothing to this experiment")
        if not (piece.reason == "too_many" and isinstance(page, Explore)):
            raise InputError(f"the link's {piece.key} cannot be {piece.value!r}")
    if isinstance(page, Explore) and page.settings.vary not in ("auto", page.axes[0]):
        raise InputError(f"this experiment has no number called {page.settings.vary!r} to vary")
    return page
