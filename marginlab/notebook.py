"""The player in a notebook: Jupyter or marimo."""

import copy
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from learners import EVERY_LEARNER, Choice, InputError, Learner, LinearLearner, Trace, train
from learners.params import Configurable
from learners.sparse import has_built_in_update, train_sparse
from marginlab.data.corpus import Corpus
from marginlab.data.points import Points
from marginlab.experiment import MAX_LEARNERS
from marginlab.experiment.page_settings import STEP
from marginlab.homework.turns import options_of
from marginlab.player.embed import Inline
from marginlab.shows.building import raced, show_of
from marginlab.shows.runs import describe
from marginlab.shows.types import Run, Viewpoint
from marginlab.shows.words import describe_words
from marginlab.text import LANGUAGES, Catalogue, catalogue
from marginlab.views.linked import linked_page
from marginlab.words.training import TextTrace


class Settings(Configurable):
    layout = Choice("side", ("side", "overlay"))
    language = Choice("en", LANGUAGES)


def show(
    traces: Trace | TextTrace | Iterable[Trace] | Iterable[TextTrace] | str,
    *,
    step: int = 0,
    layout: str = "side",
    language: str = "en",
) -> Inline:
    """The player for one trace, or for up to four, `side` by side or as an `overlay`.

    A link from the app is shown as it is there.

    >>> from learners import LEARNERS
    >>> show(train(LEARNERS["pa"](), [[1, 2], [-1, 0]], [1, -1]), step=1)
    <Margin Lab player: PA>
    """
    settings = Settings(layout=layout, language=language)
    if isinstance(traces, str) and {"=", "/"} & {*traces}:
        page = linked_page(traces)
        page = page.at_step(STEP.check(step)) if step else page
        page = replace(page, language=settings.changed.get("language", page.language))
        return Inline(page.standing_alone())
    runs: list[Any] = list(traces) if isinstance(traces, Iterable) else [traces]
    text, view = catalogue(settings.language), Viewpoint(step=STEP.check(step))
    if 1 <= len(runs) <= MAX_LEARNERS and all(isinstance(run, TextTrace) for run in runs):
        return Inline(show_of(word_runs(runs, text), text, "words", frame="notebook", view=view))
    if not 1 <= len(runs) <= MAX_LEARNERS or not all(isinstance(run, Trace) for run in runs):
        raise InputError(
            f"show takes a trace from train() or train_texts(), or a list of 1 to {MAX_LEARNERS}"
        )
    if layout == "overlay" and len({Points(run.X, run.y) for run in runs}) > 1:
        raise InputError("an overlay needs traces of the same points")
    if layout == "overlay" and runs[0].X.shape[1] > 2:
        raise InputError("with three or more features each trace has its own view; use 'side'")
    if len(runs) == 1:
        runs, layout = [explained(runs[0])], "single"
    if not step and all(run.learner.descends == "elsewhere" for run in runs):
        view = Viewpoint(step=1)
    described = raced([describe(run, text, Points.of(run)) for run in runs])
    return Inline(show_of(described, text, layout, frame="notebook", view=view))


def word_runs(traces: list[TextTrace], text: Catalogue) -> list[Run]:
    """One that is alone is run again for its arithmetic, if its rule is one of ours."""
    first = traces[0]
    if any((each.texts, each.tokens) != (first.texts, first.tokens) for each in traces):
        raise InputError("a race needs runs on the same texts, with the same tokens")
    if len(traces) == 1 and not first.workings and has_built_in_update(first.learner):
        again = train_sparse(first.learner, first.counts, first.y, first.options, explain=True)
        traces = [replace(first, workings=again.workings)]
    return [describe_words(each, text, Corpus(each.texts, each.y)) for each in traces]


def explained(trace: Trace) -> Trace:
    """The same run with its arithmetic and source, if running it again can supply them."""
    if trace.workings or trace.learner.descends == "elsewhere":
        return trace
    trace = replace(trace, learner=with_true_formulas(trace.learner))
    try:
        again = train(trace.learner, trace.X, trace.y, **options_of(trace), explain=True)
    except OSError:  # a class typed at a bare prompt has no source to show
        return trace
    # A student's learner may draw random numbers; the run to show is the one that was given.
    same = all(
        np.array_equal(getattr(again, name), getattr(trace, name)) for name in ("totals", "weights")
    )
    return replace(again, labels=trace.labels, features=trace.features) if same else trace


def with_true_formulas(learner: Learner) -> Learner:
    """A new `update` under its parent's formulas would show arithmetic that it never did."""
    kinds = type(learner).__mro__
    author = next(kind for kind in kinds if {"update", "update_lines"} & vars(kind).keys())
    if author in EVERY_LEARNER.values() or {"update_lines", "arithmetic"} & vars(author).keys():
        return learner
    plain = copy.copy(learner)
    lines = LinearLearner.update_lines(plain) if isinstance(plain, LinearLearner) else []
    neutral = {"update_lines": lambda: lines, "step_label": "Δw", "has_mistake_bound": False}
    vars(plain).update({name: value for name, value in neutral.items() if name not in vars(author)})
    return plain
