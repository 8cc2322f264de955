"""`/deck`: the editor of the decks that this browser holds."""

from marginlab.lecture.pages import Editor
from pages.lab import mount


def page() -> None:
    mount(Editor)
