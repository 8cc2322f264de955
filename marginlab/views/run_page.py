"""A page whose link names an experiment: the changes to it, and its run or the way out."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, ClassVar, Self

from learners import EVERY_LEARNER, InputError, Trace
from learners.options import MAX_STEPS
from marginlab.analysis.diagnosis import Remedy
from marginlab.experiment import Experiment
from marginlab.experiment.budget import step_limit
from marginlab.experiment.link import LinkReader, Query, part_query, query_string, to_query
from marginlab.shows.building import extended
from marginlab.shows.types import Link, Show, Viewpoint
from marginlab.text import Catalogue
from marginlab.views.controls import Control, button, prose
from marginlab.views.page import Page, Screen, remembered
from marginlab.waiting import ProgressBar


@dataclass(frozen=True)
class RunPage(Page):
    most_learners = 1
    exports: ClassVar[tuple[str, ...]] = ()  # the kinds of file that it offers

    is_resumed: bool = field(default=False, compare=False)  # after it was cancelled

    @property
    def query(self) -> Query:
        return to_query(self.experiment) | part_query(self.settings)

    @property
    def memory(self) -> dict[str, str]:
        """A learner that is chosen again comes back as it was last set."""
        learners = enumerate(self.experiment.learners)
        settings = {f"learner.{k}.{each.key}": part_query(each) for k, each in learners}
        return super().memory | {name: query_string(query) for name, query in settings.items()}

    @property
    def usual_view(self) -> Viewpoint:
        """Where a link opens if it does not say."""
        return {}

    @property
    def is_playing(self) -> bool:
        """Whether it has a player, and not still charts."""
        return True

    @property
    def is_whole(self) -> bool:
        """Whether its link carries all of its data."""
        return self.experiment.source.fits_in_link

    @property
    def runs(self) -> int:
        """How many runs share the limit on steps, which can decide where each one ends."""
        return 1

    def max_steps(self, single: Experiment) -> int:
        return step_limit(single, self.runs)

    def trace_of(self, single: Experiment) -> Trace:
        """One learner's run, which ends where it does on screen."""
        return single.run(max_steps=self.max_steps(single))

    @property
    def setting(self) -> str:
        """The data and the training in words, for an export, which has no sidebar."""
        return ""

    def standing_alone(self, progress: ProgressBar = iter) -> Show:
        """Its show for a file or a notebook, where nothing can be asked of a server."""
        view = self.usual_view | self.view
        return extended(self.show(progress), view=view, setting=self.setting)

    def using(self, experiment: Experiment) -> Self:
        return replace(self, experiment=experiment)

    def with_value(self, name: str, value: Any, slot: int = 0) -> Self:
        return self.using(self.experiment.adjusted(slot, **{name: value}))

    def with_learner(self, key: str, slot: int = 0) -> Self:
        earlier = remembered(self.request, f"learner.{slot}.{key}") or {}
        learner = LinkReader(earlier).part(EVERY_LEARNER[key])
        changed = self.experiment.with_learner(learner, slot).with_classes_that_fit()
        return self.using(changed.with_usual_passes(self.experiment.learner))

    def with_rival(self, rivals: Sequence[str]) -> Self:
        """The first of these that is not there yet."""
        learners = self.experiment.learners
        unused = (key for key in rivals if all(learner.key != key for learner in learners))
        added = EVERY_LEARNER[next(unused, rivals[-1])]()
        return self.using(replace(self.experiment, learners=(*learners, added)))

    def without_learner(self, slot: int) -> Self:
        learners = self.experiment.learners
        return self.using(replace(self.experiment, learners=learners[:slot] + learners[slot + 1 :]))

    def screen(self) -> Screen:
        return self.unless_refused(self.played)

    def unless_refused(self, make: Callable[[], Screen]) -> Screen:
        text = self.text
        if self.request.is_cancelled and not self.is_resumed:
            resume = partial(replace, self, is_resumed=True)
            again = button("resume", text("progress.resume"), resume)
            return Screen([prose(text("error.cancelled"), "info", again)])
        try:
            return make()
        except InputError as error:
            return self.refused(error)

    def played(self) -> Screen:
        return Screen([], self.linked(self.show(self.request.progress)))

    def linked(self, show: Show) -> Show:
        link = Link(query=self.link, whole=self.is_whole, run=query_string(self.run_query))
        return extended(show, link=link)

    @property
    def run_query(self) -> Query:
        """What a scene of a deck needs to make these runs."""
        return to_query(self.experiment)

    def refused(self, error: InputError) -> Screen:
        return Screen([self.refusal(error)])

    def offers(self, remedies: Iterable[Remedy]) -> list[Control]:
        return [
            button(
                f"remedy.{remedy.key}",
                remedy_label(self.text, remedy),
                partial(self.remedied, remedy.experiment),
            )
            for remedy in remedies
            if remedy.experiment != self.experiment
        ]

    def remedied(self, experiment: Experiment) -> Self:
        """A descent is there for its result, so it is shown at its end."""
        page = self.using(experiment)
        return page.at_step(MAX_STEPS) if experiment.learner.descends else page

    def fewer_passes(self, error: InputError, samples: int) -> list[Remedy]:
        is_too_long = error.code in ("too_many_steps", "too_many_text_steps")
        if not (passes := int(str(error.details["limit"])) // samples if is_too_long else 0):
            return []
        return [Remedy("passes", self.experiment.with_value("passes", passes), {"count": passes})]


def remedy_label(text: Catalogue, remedy: Remedy) -> str:
    key = remedy.values.get("learner")
    name = text.learner(EVERY_LEARNER[str(key)]) if key else ""
    return text(f"remedy.{remedy.key}", name=name, count=remedy.values.get("count"))
