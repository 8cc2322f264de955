"""A beat whose `run` is an address of the page Words."""

from dataclasses import replace
from typing import cast

from marginlab.cache import cached
from marginlab.data.corpus import Corpus
from marginlab.data.reading.texts import read_texts
from marginlab.experiment.link import query_string
from marginlab.lecture.addresses import experiment_at, page_at
from marginlab.lecture.deck import Deck
from marginlab.lecture.errors import DeckError, blamed_on
from marginlab.lecture.files import content_of
from marginlab.lecture.script import WORD_PANELS, Beat
from marginlab.shows.lecture_types import Picture, SceneRun
from marginlab.shows.words import text_runs
from marginlab.text import Catalogue
from marginlab.words.experiment import TextExperiment

SHARED_PANELS = (
    *("sentence", "arithmetic", "code", "curves", "loss", "scoreboard", "evaluation"),
    *("table", "image"),
)
OF_POINTS = ("points", "without", "vary", "drag", "axes", "zoom")


def words_picture(deck: Deck, beat: Beat, panels: set[str], text: Catalogue) -> Picture:
    for name in sorted(panels - {*WORD_PANELS, *SHARED_PANELS}):
        raise DeckError("panels", "needs_points", name=name)
    for key in OF_POINTS:
        if getattr(beat, key):
            raise DeckError(key, "not_for_words")
    if len(beat.links) > 1:
        raise DeckError("run", "one_address")
    if len(beat.classes) not in (0, 2):
        raise DeckError("classes", "length", count=2)
    settings = page_at(beat.links[0]).settings
    if settings.corpus == "own" and not beat.file:
        raise DeckError("run", "needs", other="file")
    own = file_corpus(deck, beat) if beat.file else None
    settings = settings.replace(corpus="own") if own else settings
    subject = TextExperiment(experiment_at(beat.links[0]), settings, own)
    runs = [cast(SceneRun, run.copy()) for run in text_runs(subject, text)]
    if len(beat.titles) > len(runs):
        raise DeckError("titles", "too_many_titles", count=len(runs))
    for run, title in zip(runs, beat.titles, strict=False):
        run["name"] = title
    for run in runs if beat.classes else []:
        run["points"] = {**run["points"], "classes": tuple(beat.classes)}
    return {"runs": runs, "links": [] if own else [query_string(subject.query)] * len(runs)}


def file_corpus(deck: Deck, beat: Beat) -> Corpus:
    """`columns` names the one that holds the texts."""
    given = {"text": next(iter(beat.columns), ""), "label": beat.label, "positive": beat.positive}
    given |= {"sheet": beat.sheet, "encoding": beat.encoding}
    with blamed_on("file"):
        options = tuple(pair for pair in given.items() if pair[1] != "")
        corpus = corpus_in(content_of(deck, "file", beat.file), options)
    if not beat.test_file:
        return corpus
    with blamed_on("test_file"):
        content = content_of(deck, "test_file", beat.test_file)
        return replace(corpus, held_out=corpus_in(content, (*options, ("classes", corpus.classes))))


@cached
def corpus_in(content: bytes, options: tuple[tuple[str, object], ...]) -> Corpus:
    return read_texts(content, **dict(options))  # type: ignore[arg-type]
