"""`/words`: the same learners on texts, one text at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from learners import InputError
from marginlab.cache import cached_property
from marginlab.data.corpus import Corpus
from marginlab.experiment import MAX_LEARNERS
from marginlab.experiment.link import LinkReader, Query, parse
from marginlab.experiment.page_settings import WordsSettings
from marginlab.shows.types import Show, Viewpoint
from marginlab.shows.words import words_show
from marginlab.views.controls import Control, Controls, button, fold, param_control, prose
from marginlab.views.exporting import downloads, export_button
from marginlab.views.learner_controls import learner_controls, param_controls
from marginlab.views.own_texts import texts_dialog
from marginlab.views.page import Dialog, Screen, remembered
from marginlab.views.request import Request
from marginlab.views.run_page import RunPage
from marginlab.views.stored_work import capture_button, stored_menu
from marginlab.waiting import ProgressBar
from marginlab.words.experiment import TRAINING, TextExperiment
from marginlab.work.texts import texts_in, texts_piece

RIVALS = ("arow", "pa", "perceptron", "svm")
FIRST_STEP = 2  # of the dozen texts: a word that the first has moved comes again
USUAL_SHARE, ENOUGH_TO_SPLIT = 0.2, 50  # of texts that come with none to test on


@dataclass(frozen=True)
class Words(RunPage):
    name = "words"
    Settings = WordsSettings
    most_learners = MAX_LEARNERS
    exports = ("page", "weights", "final_weights")

    corpus: Corpus | None = None  # the user's own, while it is the one on screen

    @classmethod
    def resumed(cls, request: Request) -> Query:
        language = parse(request.link).get("lang", [request.language])[-1]
        first = {"shuffle": ["0"], "corpus": ["dozen_ja" if language == "ja" else "dozen"]}
        return super().resumed(request) or remembered(request, "piece.texts") or first

    def opened(self) -> Self:
        return replace(self, corpus=self.stored) if self.settings.corpus == "own" else self

    @property
    def stored(self) -> Corpus | None:
        return texts_in(content) if (content := self.content("texts")) else None

    @cached_property
    def subject(self) -> TextExperiment:
        return TextExperiment(self.experiment, self.settings, self.corpus)

    @property
    def query(self) -> Query:
        return self.subject.query

    @property
    def run_query(self) -> Query:
        return self.query

    @property
    def is_whole(self) -> bool:
        return bool(self.settings.corpus != "own")

    @property
    def pieces_in_use(self) -> list[str]:
        return ["texts"] * bool(self.corpus)

    @property
    def usual_view(self) -> Viewpoint:
        return {} if parse(self.request.link).keys() - {"lang"} else {"step": FIRST_STEP}

    @property
    def setting(self) -> str:
        return self.text(f"param.corpus.options.{self.settings.corpus}")

    def check_texts(self) -> None:
        if self.settings.corpus == "own" and not self.corpus:
            raise InputError(
                "a link cannot carry your own texts; export them from the page", "none"
            )

    def show(self, progress: ProgressBar = iter) -> Show:
        self.check_texts()
        return words_show(self.subject, self.text, progress)

    def refused(self, error: InputError) -> Screen:
        if error.code == "none":
            return Screen([prose(self.text("words.none_yet"), "info")])
        remedies = self.fewer_passes(error, len(self.subject.corpus))
        return Screen([self.refusal(error, *self.offers(remedies))])

    def with_corpus(self, name: str) -> Self:
        """How texts are cut and split suits one corpus and not the next, so each has its own."""
        link = self.request.remembered.get("piece.texts", "") if name == "own" else ""
        return self.with_handling(name, link)

    def with_handling(self, name: str, link: str) -> Self:
        reader = LinkReader.of(link)
        tokens, preparation = reader.part(WordsSettings).tokens, reader.experiment().preparation
        experiment = self.experiment.adjusted(
            hold_out=preparation.hold_out, split=preparation.split
        )
        settings = WordsSettings(corpus=name, tokens=tokens)
        return replace(self, experiment=experiment, settings=settings, corpus=None).opened()

    def with_texts(self, corpus: Corpus, name: str, is_correction: bool) -> Self:
        page = self.with_piece(texts_piece(corpus) | {"isNew": not is_correction, "name": name})
        if is_correction:
            return page.with_corpus("own").at_step(1)
        is_split = not corpus.held_out and len(corpus) >= ENOUGH_TO_SPLIT
        return page.with_handling("own", f"hold_out={USUAL_SHARE * is_split}").at_step(1)

    def dialogs(self) -> dict[str, Callable[[], Dialog]]:
        return {
            "texts": lambda: texts_dialog(self, self.stored, self.with_texts),
            "export": lambda: Dialog(self.text("export.title"), [*downloads(self, "words.export")]),
        }

    def sidebar(self) -> Controls:
        text, racing = self.text, self.experiment.learners
        for slot, learner in enumerate(racing):
            controls = learner_controls(self, slot, on_words=True)
            if len(racing) == 1:
                yield from controls
                continue
            remove = button(
                f"remove.{slot}", text("compare.remove"), partial(self.without_learner, slot)
            )
            label = text("compare.slot", slot=slot + 1, name=text.learner(learner))
            yield fold(f"slot.{slot}", label, [*controls, remove])
        if len(racing) < MAX_LEARNERS:
            add = partial(self.with_rival, RIVALS)
            yield button("add", text("words.race"), add, help=text("words.race_help"))
        corpus = self.settings.corpus
        yield param_control(
            text, "corpus", self.name, WordsSettings.corpus, corpus, self.with_corpus
        )
        yield stored_menu(self, "texts", lambda link: self.with_handling("own", link).at_step(1))
        show = partial(self.with_dialog, "texts")
        yield button("texts", text("texts.title"), show, help=text("texts.title_help"))
        yield fold("training", text("controls.training"), self.training_controls())
        if self.is_whole or self.corpus:
            yield export_button(self)
            yield capture_button(self)
        yield self.reading_controls()

    def training_controls(self) -> Iterator[Control]:
        training, preparation = self.experiment.training, self.experiment.preparation
        yield self.setting_control("tokens")
        params = [param for param in training.active_params if param.name in TRAINING]
        yield from param_controls(self, "training", params)
        if not self.subject.whole.held_out:
            names = ["hold_out", "split"] if preparation.hold_out else ["hold_out"]
            yield from param_controls(
                self, "preparation", map(preparation.params.__getitem__, names)
            )
