"""`/start`: a tour for someone who has never heard of a perceptron."""

from marginlab.lecture.pages import Start
from pages.lab import mount


def page() -> None:
    mount(Start)
