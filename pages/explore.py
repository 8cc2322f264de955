"""`/explore`: one learner along one parameter, or over two."""

from marginlab.views.explore import Explore
from pages.lab import mount


def page() -> None:
    mount(Explore)
