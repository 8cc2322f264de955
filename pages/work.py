"""`/work`: all that this browser keeps."""

from marginlab.views.work import Work
from pages.lab import mount


def page() -> None:
    mount(Work)
