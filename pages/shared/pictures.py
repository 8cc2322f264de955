"""What a page plays, as a value with an address. Sessions and the route both make it here."""

import hmac
import secrets
from dataclasses import dataclass, replace
from typing import Any, Self
from weakref import WeakValueDictionary

from learners import InputError
from learners.params import Configurable
from marginlab.analysis.sweep import ProgressBar
from marginlab.data.corpus import Corpus
from marginlab.data.own import Own
from marginlab.data.preparation import Preparation
from marginlab.experiment import MAX_LEARNERS, Experiment
from marginlab.experiment.link import LinkReader, Query, part_query, query_string, to_query
from marginlab.experiment.page_settings import (
    CompareSettings,
    ExploreSettings,
    PlaygroundSettings,
    WordsSettings,
)
from marginlab.homework.worked import homework_show
from marginlab.shows.experiments import race_show, single_show, sweep_show
from marginlab.shows.types import Link, Show
from marginlab.shows.words import words_show
from marginlab.text import LANGUAGES, catalogue
from marginlab.words.experiment import TextExperiment

SETTINGS: dict[str, type[Configurable]] = {
    "playground": PlaygroundSettings,
    "compare": CompareSettings,
    "explore": ExploreSettings,
    "words": WordsSettings,
    "exercises": Configurable,  # its picture depends on none of them
}
TROUBLE = ("collapsed", "no_hard_margin", "iteration_cap", "diverged")
SECRET = secrets.token_bytes()

# Visitors' own data, for as long as a session holds it, by a name that nobody else can work out.
held: WeakValueDictionary[str, Own | Corpus] = WeakValueDictionary()


class Unknown(Exception):
    """No session on this server holds that data."""


def name_of(data: Own | Corpus) -> str:
    parts: tuple[object, ...] = (
        (data.identity,) if isinstance(data, Corpus) else data.points.identity
    )
    if isinstance(data, Own) and data.points.held_out:  # Written out, long arrays are abridged.
        parts += data.points.held_out.identity
    content = b"|".join(part if isinstance(part, bytes) else ascii(part).encode() for part in parts)
    return hmac.new(SECRET, content, "sha256").hexdigest()[:32]


def page_query(language: str, experiment: Experiment | None, settings: Configurable) -> Query:
    named = {"lang": [language]} if language != "en" else {}
    if experiment and isinstance(settings, WordsSettings):
        return TextExperiment(experiment, settings).query | named
    return (to_query(experiment) if experiment else {}) | part_query(settings) | named


def link_to(experiment: Experiment, query: Query) -> Link:
    whole = experiment.source.fits_in_link
    run = experiment if whole else replace(experiment, preparation=Preparation())
    return Link(query=query_string(query), whole=whole, run=query_string(to_query(run)))


@dataclass(frozen=True)
class Picture:
    page: str
    experiment: Experiment
    settings: Any
    language: str
    corpus: Corpus | None = None  # the visitor's own, if it is the one on screen

    @classmethod
    def at(cls, page: str, query: Query) -> Self:
        """Each `set=SLOT.NAME.VALUE` is a change by a slider that the session has yet to hear."""
        reader = LinkReader(query)
        experiment = reader.experiment(MAX_LEARNERS if page in ("compare", "words") else 1)
        language = reader.choices("lang", dict.fromkeys(LANGUAGES))[-1]
        data = held.get(query["own"][-1]) if "own" in query else None
        if "own" in query and data is None:
            raise Unknown
        if isinstance(data, Own):
            experiment = replace(experiment, source=data)
        for change in reader.texts("set"):
            experiment = changed(experiment, change)
        corpus = data if isinstance(data, Corpus) else None
        return cls(page, experiment, reader.part(SETTINGS[page]), language, corpus)

    @property
    def own(self) -> Own | Corpus | None:
        source = self.experiment.source
        return source if isinstance(source, Own) else self.corpus

    def hold(self) -> object:
        """The address works for as long as the result is kept."""
        return None if self.own is None else held.setdefault(name_of(self.own), self.own)

    @property
    def address(self) -> str:
        experiment, own = self.experiment, self.own
        bare = replace(experiment, source=Own()) if isinstance(own, Own) else experiment
        query = page_query(self.language, bare, self.settings)
        named = {} if own is None else {"own": [name_of(own)]}
        return f"picture/{self.page}?{query_string(query | named)}"

    @property
    def link(self) -> Link:
        query = page_query(self.language, self.experiment, self.settings)
        if self.page != "words":
            return link_to(self.experiment, query)
        run = query_string(page_query("en", self.experiment, self.settings))
        return Link(query=query_string(query), whole=self.settings.corpus != "own", run=run)

    def show(self, progress: ProgressBar = iter) -> Show:
        experiment, settings, text = self.experiment, self.settings, catalogue(self.language)
        match self.page:
            case "compare":
                layout = "overlay" if settings.view == "overlay" else "side"
                return race_show(experiment, text, layout, progress)
            case "explore":
                return sweep_show(experiment, settings.axes(experiment)[0], text, progress)
            case "words":
                return words_show(TextExperiment(experiment, settings, self.corpus), text, progress)
            case "exercises":
                return homework_show(experiment, self.language)
        return single_show(experiment, text, settings.reference, settings.cross_validate)


def changed(experiment: Experiment, change: str) -> Experiment:
    slot, _, rest = change.partition(".")
    name, _, text = rest.partition(".")
    if slot not in map(str, range(len(experiment.learners))):
        raise InputError("this experiment has no such learner")
    value = experiment.owner(name, int(slot)).params[name].parse(text)
    return experiment.adjusted(int(slot), **{name: value})


def is_in_trouble(show: Show) -> bool:
    return show["layout"] == "single" and show["runs"][0]["status"] in TROUBLE
