"""A deck as a file to hand out: one offline page, or a PDF."""

from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec

from learners import InputError
from marginlab.experiment.budget import MAX_WORK
from marginlab.lecture.deck import Deck
from marginlab.lecture.staging import whole_show
from marginlab.native import needs_installed_app
from marginlab.player.embed import offline_page
from marginlab.shows.lecture_types import LectureShow
from marginlab.text import catalogue
from marginlab.waiting import ProgressBar
from marginlab.workers import shared_out

ENDINGS = ("html", "pdf")
MAX_SECONDS = 300


@dataclass(frozen=True, eq=False)
class Staged:
    """A show as a job's argument, which has to be hashable."""

    show: LectureShow
    progress: ProgressBar


def deck_file(
    deck: Deck,
    ending: str,
    language: str,
    only: int | None = None,
    progress: ProgressBar = iter,
    notes: bool = False,
) -> bytes:
    """Of every scene, or of `only` one. With `notes`, it is the presenter's copy."""
    text = catalogue(language)
    if ending == "pdf":
        needs_installed_app("handout")
        if not find_spec("typst"):
            raise InputError(text("export.no_typst"))
    show = whole_show(deck if notes else deck.without_notes(), text, only)
    return file_of(Staged(show, progress), ending)


@shared_out(lambda *_: MAX_WORK, seconds=MAX_SECONDS)
def file_of(staged: Staged, ending: str) -> bytes:
    show, text = staged.show, catalogue(staged.show["language"])
    if ending == "html":
        title = show["title"] or text("page.lecture")
        return offline_page(show, f"{title} – {text('app.name')}").encode()
    try:
        handout = import_module("marginlab.export.handout").handout  # It is slow to import.
        return bytes(handout(show, staged.progress))
    except OSError as error:  # There is no temporary folder, or an image is cut short.
        raise InputError(text("export.handout_failed", reason=error.strerror or error)) from None
