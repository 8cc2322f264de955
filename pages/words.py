"""`/words`: the same learners on texts, one text at a time."""

from marginlab.views.words import Words
from pages.lab import mount


def page() -> None:
    mount(Words)
