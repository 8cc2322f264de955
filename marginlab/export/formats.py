"""Each kind of file that a page can become, and how it is made."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from importlib import import_module
from typing import Any, NamedTuple

from learners import InputError, progress
from marginlab.analysis.step_table import step_table_csv
from marginlab.experiment import saved
from marginlab.experiment.budget import MAX_WORK, job_size
from marginlab.export.subject import Subject
from marginlab.export.tables import points_csv, steps_csv
from marginlab.export.words import weights_csv
from marginlab.export.work import scene_data, texts_archive
from marginlab.homework.worksheets import document
from marginlab.player.embed import offline_page
from marginlab.views.exercises import Exercises
from marginlab.views.exporting import ENDINGS, FIGURES, OF_DATA
from marginlab.views.request import Request
from marginlab.views.run_page import RunPage
from marginlab.views.words import Words
from marginlab.waiting import ProgressBar
from marginlab.workers import shared_out

MAX_SECONDS = 300

Maker = Callable[[Subject, str, ProgressBar], bytes]


class File(NamedTuple):
    name: str
    content: bytes
    caveat: str = ""  # what it could not keep, in words


def drawn(name: str) -> Maker:
    """Matplotlib is slow to import, so it waits for the first figure."""
    return lambda *request: getattr(import_module("marginlab.figures.files"), name)(*request)


def player_page(subject: Subject, _: str, progress: ProgressBar) -> bytes:
    text = subject.text
    names = " · ".join(text.learner(learner) for learner in subject.experiment.learners)
    return offline_page(subject.show(progress), f"{names} – {text('app.name')}").encode()


def table(write: Callable[[Subject], str]) -> Maker:
    """The byte-order mark tells Excel that the text is UTF-8."""
    return lambda subject, *_: write(subject).encode("utf-8-sig")


MAKERS: dict[str, Maker] = {
    "page": player_page,
    "figure": drawn("still"),
    "filmstrip": drawn("filmstrip"),
    "animation": drawn("animation"),
    "steps": table(steps_csv),
    "points": table(points_csv),
    "experiment": lambda subject, *_: saved.to_json(subject.experiment).encode(),
    "weights": table(lambda subject: weights_csv(subject.page, subject.step)),
    "final_weights": table(lambda subject: weights_csv(subject.page)),
}


def caveat(subject: Subject, kind: str) -> str:
    if kind not in FIGURES:
        return ""
    letters = import_module("marginlab.figures.files").boxed_letters(subject)
    return letters and subject.text("export.boxed", letters=" ".join(letters))


def work_of(subject: Subject, kind: str, _ending: str) -> int | None:
    if kind in OF_DATA or not subject.experiment.is_built_in:
        return None
    if isinstance(subject.page, Words):
        return len(subject.page.subject.corpus) * subject.experiment.training.passes
    sizes = [job_size(single) or 0 for single in subject.experiment.each()]
    return sum(sizes) + MAX_WORK * (kind == "animation")


@shared_out(work_of, MAX_SECONDS)
def exported(subject: Subject, kind: str, ending: str) -> File:
    """The progress that it reports is in frames, and not in steps."""
    tell = progress.listener.get()

    def counted(items: Sequence[Any]) -> Iterator[Any]:
        for done, item in enumerate(items):
            if tell:
                tell(done, len(items))
            yield item

    token = progress.listener.set(None)
    try:
        content = MAKERS[kind](subject, ending, counted)
    finally:
        progress.listener.reset(token)
    return File(file_name(subject, kind, ending), content, caveat(subject, kind))


def file_name(subject: Subject, kind: str, ending: str) -> str:
    experiment, step = subject.experiment, f"step-{subject.step}"
    if isinstance(subject.page, Words):
        keys = [*(each.key for each in experiment.learners), "words", *[step] * (kind == "weights")]
        return f"{'-'.join(keys)}.{ending}"
    if kind == "experiment":
        return saved.file_name(experiment)
    return f"{saved.file_stem(experiment)}-{step if kind == 'figure' else kind}.{ending}"


def file_of(page: RunPage, kind: str, ending: str, dark: bool = False, curves: bool = True) -> File:
    """The file that one of a page's buttons orders."""
    if kind in page.exports and ending in ENDINGS[kind]:
        # A worker gets the page, but not the request that it came in.
        alone = replace(page, request=Request(), notices=(), choices={}, kept=())
        return exported(Subject(alone, dark, curves), kind, ending)
    if kind == "scene":
        return File("scene.json", scene_data(page))
    if kind == "texts" and isinstance(page, Words) and page.corpus:
        return File("texts.zip", texts_archive(page.corpus))
    if kind == "homework" and isinstance(page, Exercises):
        steps = step_table_csv(page.trace_of(page.experiment), page.experiment.convention)
        return File("steps.csv", steps.encode())
    if kind in ("sheets", "keys") and isinstance(page, Exercises):
        name = f"{page.settings.rule}-{page.settings.problem}-{kind}.html"
        return File(name, document(page.problems, page.text, kind == "keys").encode())
    raise InputError(f"this page has no file of the kind {kind!r}", "no_such_choice")
