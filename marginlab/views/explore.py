"""`/explore`: one learner along one parameter, or over two."""

from dataclasses import dataclass
from functools import partial
from typing import Any, Self

from learners import InputError
from learners.options import MAX_STEPS
from marginlab.analysis.sweep import ErrorMap, error_map, stops_along
from marginlab.cache import cached_property
from marginlab.experiment import numeric_params
from marginlab.experiment.page_settings import ExploreSettings
from marginlab.shows.building import extended, show_of
from marginlab.shows.experiments import chosen_run, sweep_show
from marginlab.shows.runs import setting_of
from marginlab.shows.types import Show, Viewpoint
from marginlab.views.charts import heat_map
from marginlab.views.controls import Controls, Handler, choice, group, prose
from marginlab.views.data_controls import data_groups
from marginlab.views.learner_controls import learner_controls
from marginlab.views.page import Screen
from marginlab.views.shared_page import SharedPage
from marginlab.waiting import ProgressBar


@dataclass(frozen=True)
class Explore(SharedPage):
    name = "explore"
    Settings = ExploreSettings

    @cached_property
    def axes(self) -> list[str]:
        """The parameter that is varied and, for the heat map, the one that it is set against."""
        return list(self.settings.axes(self.experiment)[: 1 + (self.settings.view == "map")])

    @property
    def is_playing(self) -> bool:
        return len(self.axes) == 1

    @property
    def usual_view(self) -> Viewpoint:
        return {"step": MAX_STEPS}

    @property
    def runs(self) -> int:
        return len(stops_along(self.experiment, self.axes[0]))

    @property
    def setting(self) -> str:
        return setting_of(self.experiment, self.text, without=self.axes[0])

    def show(self, progress: ProgressBar = iter) -> Show:
        return sweep_show(self.experiment, self.axes[0], self.text, progress)

    def played(self) -> Screen:
        if not self.is_playing:
            return self.map()
        if self.request.is_held and self.request.has_show and not self.is_drawing:
            run = chosen_run(self.experiment, self.axes[0], self.text)
            return Screen([], extended(show_of([run], self.text, "sweep"), isPartial=True))
        return super().played()

    def gestures(self) -> dict[str, Handler]:
        name, param = self.axes[0], numeric_params(self.experiment)[self.axes[0]]
        return super().gestures() | {"choose": lambda v: self.with_value(name, param.parse(str(v)))}

    def map(self) -> Screen:
        text, (across, up) = self.text, self.axes
        found = error_map(self.experiment, across, up, self.request.progress)
        notes = [text("explore.map", name=text(f"player.measure.{found.measure}"))]
        notes.append(text("explore.map_best_spread" if is_validated(found) else "explore.map_best"))
        if found.measure == "error":
            notes.append(text("appraisal.too_few"))
        if found.cut_at.any():
            notes.append(
                text("explore.map_folds_cut" if is_validated(found) else "explore.map_cut")
            )
        chart = heat_map(self.experiment, across, up, found, text)
        chart["then"] = partial(self.at_cell, found)
        return Screen([prose(" ".join(notes)), group("charts", [chart], "map")])

    def at_cell(self, found: ErrorMap, place: Any) -> Self:
        if place not in [[k, r] for k in range(len(found.columns)) for r in range(len(found.rows))]:
            raise InputError("the heat map has no such cell", "no_such_choice")
        column, row = map(int, place)
        values = dict(zip(self.axes, (found.columns[column], found.rows[row]), strict=True))
        cell = self.experiment.adjusted(**values)
        if is_validated(found):  # Only the Playground states that error.
            return self.judged(cell)
        step = int(found.cut_at[row, column]) or MAX_STEPS
        return self.going_to(self.name, cell, step, view="slider")

    def sidebar(self) -> Controls:
        text, owner = self.text, self.experiment.learner.key
        yield self.view_control(lambda view: self.with_setting("view", view).at_step(MAX_STEPS))
        names = {
            k: text.param(owner, param) for k, param in numeric_params(self.experiment).items()
        }
        chosen = self.axes if self.settings.view != "learning" else []
        for axis, name in zip(("vary", "against"), chosen, strict=False):
            offered = {k: names[k] for k in names if axis == "vary" or k != self.axes[0]}
            then, hint = partial(self.with_setting, axis), text(f"explore.{axis}_help")
            yield choice(axis, text(f"explore.{axis}"), offered, name, then, help=hint)
        chooser, *settings = learner_controls(self, without=self.axes)
        yield from (chooser, group("more", settings, "more.learner"), *self.source_controls())
        yield from self.further([*data_groups(self, self.axes), self.diagnosis_button()])


def is_validated(found: ErrorMap) -> bool:
    return found.measure.startswith("cross_validated")
