"""`/compare`: two to four learners on the same samples."""

from marginlab.views.compare import Compare
from pages.lab import mount


def page() -> None:
    mount(Compare)
