"""`/lecture`: the talk, or a teacher's own deck, as live scenes."""

from marginlab.lecture.pages import Lecture
from pages.lab import mount


def page() -> None:
    mount(Lecture)
