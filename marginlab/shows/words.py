"""A run on words as a show: its texts, and what each step changed."""

import json
import re
from collections.abc import Sequence
from typing import Any, cast

import numpy as np

from learners.sparse_trace import Counts
from marginlab.cache import cached
from marginlab.data.corpus import Corpus
from marginlab.shows.building import show_of
from marginlab.shows.runs import about_learner, workings_of
from marginlab.shows.types import Run, RunTexts, RunWords, Show
from marginlab.text import Catalogue, catalogue
from marginlab.waiting import ProgressBar
from marginlab.words.curves import measure_words
from marginlab.words.experiment import TextExperiment
from marginlab.words.tokens import counted
from marginlab.words.training import TextTrace
from marginlab.workers import shared_out

WORK_OF_A_TEXT = 5  # in steps of a linear learner in the plane
NUMBER = re.compile(r"[-−+]?[\d.]+")
OF_POINTS = (
    *("weights", "iterates", "factors", "kernel", "biases", "confusion"),
    *("bound", "premises", "projecting", "lift", "stream"),
)


def words_show(subject: TextExperiment, text: Catalogue, progress: ProgressBar = iter) -> Show:
    return show_of(text_runs(subject, text, progress), text, "words", frame="words")


def text_runs(subject: TextExperiment, text: Catalogue, progress: ProgressBar = iter) -> list[Run]:
    singles = subject.each()
    return [text_run(single, text.language, len(singles)) for single in progress(singles)]


def job_size(single: TextExperiment, *_: object) -> int | None:
    steps = len(single.corpus) * single.experiment.training.passes
    return WORK_OF_A_TEXT * steps if single.experiment.is_built_in else None


@cached
@shared_out(job_size)
def text_run(single: TextExperiment, language: str, runs: int) -> Run:
    """Only a run that is shown alone has its arithmetic."""
    trace = single.run(explain=runs == 1, runs=runs)
    return describe_words(trace, catalogue(language), single.corpus)


def as_bytes(strings: Sequence[str]) -> Any:
    """JSON in an array, which the runs of a race then share on the wire."""
    return np.frombuffer(json.dumps(strings, separators=(",", ":")).encode(), np.uint8)


def run_texts(corpus: Corpus, counts: Counts) -> RunTexts:
    values = counts.values.astype(np.float32)
    rows = {"starts": counts.starts, "features": counts.features, "values": values}
    return cast(RunTexts, {"texts": as_bytes(corpus.texts), "y": corpus.y, **rows})


def class_names(corpus: Corpus, text: Catalogue) -> tuple[str, ...]:
    """A bare number would be taken for a score."""
    names = [name or label for name, label in zip(corpus.classes, ("−1", "+1"), strict=True)]
    return tuple(
        text("words.class", name=name.replace("-", "−")) if NUMBER.fullmatch(name) else name
        for name in names
    )


def describe_words(trace: TextTrace, text: Catalogue, corpus: Corpus) -> Run:
    unseen = corpus.held_out
    counts = counted(unseen.texts, trace.tokens, trace.vocabulary)[0] if unseen else None
    curves = measure_words(trace, (counts, unseen.y) if unseen and counts else None)
    start = np.array(trace.options.initial[:-1])
    words: RunWords = {
        "tokens": trace.tokens,
        "vocabulary": as_bytes([*trace.vocabulary]),
        "training": run_texts(corpus, trace.counts),
        "heldOut": run_texts(unseen, counts) if unseen and counts else None,
        "start": start if start.any() else None,
        "changes": trace.changes,
        "variances": trace.variances,
        "biases": trace.biases,
        "fade": trace.fade,
        "clock": trace.clock if trace.fade else None,
    }
    wrong = round(curves["error"][-1] * len(corpus))
    status = "stalled" if trace.status == "converged" and wrong else trace.status
    totals = {"steps": trace.steps, "updates": int(trace.updated.sum()), "wrong": wrong}
    names = {"axes": (), "classes": class_names(corpus, text), "labels": ("−1", "+1")}
    run = {
        **about_learner(trace.learner, trace.options, text),
        **dict.fromkeys(OF_POINTS),
        "keeps": "mean" * trace.averages,
        "openEnded": trace.options.passes is None or status == "diverged",
        "points": {"X": np.zeros(0), "y": trace.y, **names, "heldOut": None},
        "steps": trace.steps,
        "touched": trace.order[:, None],
        "totals": np.zeros(0),
        "updated": trace.updated,
        "mistakes": trace.mistakes,
        # The page shows each text as it was weighed before its step.
        **dict.fromkeys(["wrongBefore", "wrongAfter"], trace.wrong_on_arrival()),
        **dict.fromkeys(["result", "resultLabel"], ""),
        "sampleScores": trace.sample_scores,
        "sampleLosses": trace.sample_losses,
        "curveSteps": curves.steps,
        "curves": curves.series,
        "status": status,
        "ending": text.first(f"words.status.{status}", f"status.{status}").format(
            **{name: f"{value:,}" for name, value in totals.items()}
        ),
        "workings": workings_of(trace.workings) if trace.workings else None,
        "words": words,
    }
    return cast(Run, run)
