"""`/`: one learner, sample by sample."""

from dataclasses import dataclass
from functools import partial

from marginlab.data.clouds import Cloud
from marginlab.experiment.page_settings import PlaygroundSettings
from marginlab.shows.building import extended
from marginlab.shows.experiments import single_show
from marginlab.shows.types import Show
from marginlab.views.controls import Control, Controls, Handler, fold, group, prose
from marginlab.views.data_controls import data_groups
from marginlab.views.learner_controls import learner_controls
from marginlab.views.shared_page import SharedPage
from marginlab.waiting import ProgressBar


@dataclass(frozen=True)
class Playground(SharedPage):
    name = "playground"
    Settings = PlaygroundSettings

    @property
    def has_line(self) -> bool:
        return self.experiment.learner.is_line and not self.experiment.learner.is_multiclass

    @property
    def is_generated(self) -> bool:
        return isinstance(self.experiment.source, Cloud)

    def show(self, progress: ProgressBar = iter) -> Show:
        return single_show(self.experiment, self.text, **self.settings.values)

    def editable(self, show: Show) -> Show:
        return extended(super().editable(show), welcome=self.is_welcoming, greets=self.is_generated)

    def advice(self, show: Show) -> list[Control]:
        is_missing = self.settings.reference and self.has_line and not show["reference"]
        return [prose(self.text("notice.no_reference"), "info")] * is_missing + super().advice(show)

    def gestures(self) -> dict[str, Handler]:
        return super().gestures() | {"lift": partial(self.with_value, "features")}

    def sidebar(self) -> Controls:
        """All but the learner's first setting wait behind More settings."""
        controls = learner_controls(self)
        yield from controls[:2]
        yield group("more", [*controls[2:], self.card()], "more.learner")
        yield from self.source_controls()
        more = [*data_groups(self)]
        if self.has_line:
            more.append(self.setting_control("reference"))
        if not self.experiment.points.held_out:
            more.append(self.setting_control("cross_validate"))
        yield from self.further([*more, self.diagnosis_button()])

    def card(self) -> Control:
        text, learner = self.text, self.experiment.learner
        parts = {part: text.learner(learner, part) for part in ("idea", "solves", "use", "paper")}
        lines = (f"**{text(f'card.{part}')}**\n{words}" for part, words in parts.items() if words)
        return fold("about", text("controls.about"), map(prose, lines))
