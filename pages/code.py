"""`/code`: the lab in which a student writes the rules."""

from marginlab.lecture.pages import Code
from pages.lab import mount


def page() -> None:
    mount(Code)
