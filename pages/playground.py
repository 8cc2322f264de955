"""`/`: one learner, sample by sample."""

from marginlab.views.playground import Playground
from pages.lab import mount


def page() -> None:
    mount(Playground)
