"""`/exercises`: check homework or a program, practise by hand, or print worksheets."""

from marginlab.views.exercises import Exercises
from pages.lab import mount


def page() -> None:
    mount(Exercises)
