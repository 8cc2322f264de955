"""`/questions`: a gallery of questions, each with the run that answers it."""

from marginlab.lecture.pages import Questions
from pages.lab import mount


def page() -> None:
    mount(Questions)
