"""What is to be exported: a page as it stands, and what only a figure has to know beside that."""

from dataclasses import dataclass, replace
from typing import Self, Unpack

from marginlab.experiment import Experiment
from marginlab.shows.types import Show, Viewpoint
from marginlab.text import Catalogue
from marginlab.views.compare import Compare
from marginlab.views.linked import linked_page
from marginlab.views.playground import Playground
from marginlab.views.run_page import RunPage
from marginlab.waiting import ProgressBar


@dataclass(frozen=True)
class Subject:
    page: RunPage
    dark: bool = False
    curves: bool = True

    @classmethod
    def of(cls, experiment: Experiment, language: str = "en") -> Self:
        kind = Compare if len(experiment.learners) > 1 else Playground
        return cls(kind(kind.Settings(), experiment, language))

    @property
    def experiment(self) -> Experiment:
        return self.page.experiment

    @property
    def text(self) -> Catalogue:
        return self.page.text

    @property
    def step(self) -> int | None:
        """Without one, a figure shows the end, and a page opens as its link would."""
        return self.page.view.get("step")

    def seen(self, **view: Unpack[Viewpoint]) -> Self:
        return replace(self, page=replace(self.page, view=self.page.view | view))

    def show(self, progress: ProgressBar = iter) -> Show:
        return self.page.standing_alone(progress)


def linked_subject(link: str) -> Subject:
    return Subject(linked_page(link))
