"""`/compare`: two to four learners on the same samples."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

from learners import MULTICLASS, InputError
from marginlab.analysis.luck import repeat
from marginlab.experiment import MAX_LEARNERS, Experiment
from marginlab.experiment.budget import sharers, step_limit
from marginlab.experiment.link import LinkReader, from_link
from marginlab.experiment.page_settings import CompareSettings
from marginlab.experiment.races import RACES
from marginlab.shows.experiments import race_show
from marginlab.shows.types import Show
from marginlab.views.charts import luck_charts
from marginlab.views.controls import Control, Controls, Handler, button, choice, fold, group, prose
from marginlab.views.data_controls import data_groups
from marginlab.views.learner_controls import learner_controls
from marginlab.views.page import Screen
from marginlab.views.shared_page import SharedPage
from marginlab.waiting import ProgressBar

RIVALS = ("perceptron", "svm", "pa", "arow", "pa1")
PRESETS = {key: from_link(link) for key, link in RACES.items()}


@dataclass(frozen=True)
class Compare(SharedPage):
    name = "compare"
    Settings = CompareSettings
    most_learners = MAX_LEARNERS

    @classmethod
    def fitted(cls, experiment: Experiment, last_visit: LinkReader) -> Experiment:
        """A learner from another page takes the place of its own kind, or else the first."""
        if len(experiment.learners) > 1 or not last_visit.query:
            return experiment
        racing = last_visit.experiment().learners
        keys = [learner.key for learner in racing]
        slot = keys.index(experiment.learner.key) if experiment.learner.key in keys else 0
        slot = racing.index(experiment.learner) if experiment.learner in racing else slot
        return replace(experiment, learners=racing).with_learner(experiment.learner, slot)

    def opened(self) -> Self:
        page = super().opened()
        return page.with_another().with_another() if len(page.experiment.learners) == 1 else page

    def with_another(self) -> Self:
        are_multiclass = all(learner.is_multiclass for learner in self.experiment.learners)
        return self.with_rival([*MULTICLASS] if are_multiclass else RIVALS)

    @property
    def is_playing(self) -> bool:
        return bool(self.settings.view != "luck")

    @property
    def runs(self) -> int:
        return len(self.experiment.learners) * (2 if self.experiment.flipped else 1)

    def max_steps(self, single: Experiment) -> int:
        return step_limit(single, sharers(self.experiment, single.learner))

    def show(self, progress: ProgressBar = iter) -> Show:
        layout = "overlay" if self.settings.view == "overlay" else "side"
        return race_show(self.experiment, self.text, layout, progress)

    def advice(self, show: Show) -> list[Control]:
        is_apart = show["layout"] != self.settings.view
        return [prose(self.text("notice.no_overlay"), "info")] * is_apart + super().advice(show)

    def played(self) -> Screen:
        return super().played() if self.is_playing else self.luck()

    def luck(self) -> Screen:
        text, experiment, seeds = self.text, self.experiment, self.settings.seeds
        study = repeat(experiment, seeds, self.request.progress)
        kind = "cloud" if study.noise_levels else "fixed"
        notes = [text(f"luck.{'stream' if experiment.source.is_stream else kind}", seeds=seeds)]
        if experiment.flipped:
            notes.append(text(f"luck.{kind}_flipped", count=len(experiment.flipped)))
        if study.cut_short:
            notes.append(text("luck.cut", count=study.cut_short, runs=study.runs))
        charts = group("charts", luck_charts(study, experiment, text), "luck")
        return Screen([prose(" ".join(notes), "note"), charts])

    def gestures(self) -> dict[str, Handler]:
        return super().gestures() | {"flip": self.flipped}

    def flipped(self, click: Any) -> Self:
        """The click says what the label is to be, so that it can be sent twice without harm."""
        if not (isinstance(click, dict) and type(row := click.get("row")) is int):
            raise InputError("a flip needs a row")
        others = {*self.experiment.preparation.flip} - {row}
        return self.with_value("flip", others | {row} if click.get("flipped") else others)

    def sidebar(self) -> Controls:
        text, learners = self.text, self.experiment.learners
        yield choice(
            "preset",
            text("compare.presets"),
            {key: text(f"compare.preset.{key}") for key in PRESETS},
            next((key for key in PRESETS if PRESETS[key] == self.experiment), None),
            lambda key: self.using(PRESETS[key]).at_step(0),
            placeholder=text("compare.presets_none"),
            help=text("compare.presets_help"),
            look="menu",
        )
        yield self.view_control()
        if not self.is_playing:
            yield self.setting_control("seeds")
        for slot, learner in enumerate(learners):
            label = text("compare.slot", slot=slot + 1, name=text.learner(learner))
            yield fold(f"slot.{slot}", label, self.slot_controls(slot))
        if len(learners) < MAX_LEARNERS:
            yield button(
                "add", text("compare.add"), self.with_another, help=text("compare.add_help")
            )
        yield from self.source_controls()
        yield from self.further([*data_groups(self)])

    def slot_controls(self, slot: int) -> Iterator[Control]:
        text = self.text
        yield from learner_controls(self, slot)
        alone = partial(self.going_to, "playground", self.experiment.only(slot), 0)
        yield button(f"open.{slot}", text("compare.open"), alone, help=text("compare.open_help"))
        if len(self.experiment.learners) > 2:
            remove, hint = partial(self.without_learner, slot), text("compare.remove_help")
            yield button(f"remove.{slot}", text("compare.remove"), remove, help=hint)
