"""Each kind of export, the file endings that it comes in, and how it is made."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from importlib import import_module
from typing import Any

from learners import progress
from marginlab.analysis.sweep import ProgressBar
from marginlab.data.own import Own
from marginlab.experiment.budget import MAX_WORK, job_size
from marginlab.experiment.saved import to_json
from marginlab.export.subject import Subject
from marginlab.export.tables import points_csv, steps_csv
from marginlab.player.embed import offline_page
from marginlab.workers import shared_out

MAX_SECONDS = 300

Maker = Callable[[Subject, str, ProgressBar], bytes]


@dataclass(frozen=True)
class Kind:
    endings: tuple[str, ...]
    make: Maker
    needs_player: bool = True  # it is about what a player shows


def drawn(name: str) -> Maker:
    """Matplotlib is slow to import, so it waits for the first figure."""
    return lambda *request: getattr(import_module("marginlab.figures.files"), name)(*request)


def page(subject: Subject, _: str, progress: ProgressBar) -> bytes:
    text = subject.text
    names = " · ".join(text.learner(learner) for learner in subject.experiment.learners)
    return offline_page(subject.show(progress), f"{names} – {text('app.name')}").encode()


def table(write: Callable[[Subject], str]) -> Maker:
    """The byte-order mark tells Excel that the text is UTF-8."""
    return lambda subject, *_: write(subject).encode("utf-8-sig")


# In menu order. An ending alone means the first kind that has it.
KINDS = {
    "page": Kind(("html",), page),
    "figure": Kind(("svg", "pdf", "png"), drawn("still")),
    "filmstrip": Kind(("svg", "pdf", "png"), drawn("filmstrip")),
    "animation": Kind(("gif",), drawn("animation")),
    "steps": Kind(("csv",), table(steps_csv)),
    "points": Kind(("csv",), table(points_csv), needs_player=False),
    "experiment": Kind(
        ("json",), lambda subject, *_: to_json(subject.experiment).encode(), needs_player=False
    ),
}


def caveat(subject: Subject, kind: str) -> str:
    """What the file could not keep, in words; empty if it is whole."""
    if kind not in ("figure", "filmstrip", "animation"):
        return ""
    letters = import_module("marginlab.figures.files").boxed_letters(subject)
    return letters and subject.text("export.boxed", letters=" ".join(letters))


def work_of(subject: Subject, kind: str, _ending: str) -> int | None:
    sizes = [job_size(single) for single in subject.experiment.each()]
    if None in sizes or not KINDS[kind].needs_player:
        return None
    return sum(filter(None, sizes)) + MAX_WORK * (kind == "animation")


@shared_out(work_of, MAX_SECONDS)
def file_of(subject: Subject, kind: str, ending: str) -> tuple[bytes, str]:
    """With its caveat. The progress that it reports is in frames, and not in steps."""
    tell = progress.listener.get()

    def counted(items: Sequence[Any]) -> Iterator[Any]:
        for done, item in enumerate(items):
            if tell:
                tell(done, len(items))
            yield item

    progress.listener.set(None)
    return KINDS[kind].make(subject, ending, counted), caveat(subject, kind)


def file_name(subject: Subject, kind: str, ending: str) -> str:
    """Made of stable keys, so that it is safe on any file system."""
    experiment = subject.experiment
    keys = [*(learner.key for learner in experiment.learners), experiment.source.key]
    detail = f"step-{subject.step}" if kind == "figure" else kind
    if kind == "experiment" and isinstance(experiment.source, Own):
        # "Copy as Python" loads the file by this name, so other points must give another.
        keys.append(sha256(to_json(experiment).encode()).hexdigest()[:6])
    return f"{'-'.join(keys)}-{detail}.{ending}"
