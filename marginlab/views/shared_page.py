"""The Playground, Compare and Explore share one experiment, and the controls of its data."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

from learners.options import MAX_STEPS
from marginlab.data import SOURCES
from marginlab.data.clouds import Cloud
from marginlab.data.own import Own
from marginlab.experiment import Experiment
from marginlab.experiment.first_run import FIRST_RUN, FIRST_STEP
from marginlab.experiment.link import LinkReader, Query, parse, part_query, query_string, to_query
from marginlab.shows.types import Viewpoint
from marginlab.views.controls import Control, button, group, menu
from marginlab.views.data_controls import own_points_controls, prepared, source_options
from marginlab.views.diagnosis import diagnosis_dialog
from marginlab.views.exporting import export_button, export_dialog
from marginlab.views.learner_controls import pair_menu
from marginlab.views.page import Dialog, Page, remembered
from marginlab.views.points_page import PointsPage, saved_experiment
from marginlab.views.request import Request
from marginlab.views.stored_work import capture_button, stored_menu
from marginlab.views.upload import upload_dialog
from marginlab.work.edits import own_points
from marginlab.work.points import points_piece


@dataclass(frozen=True)
class SharedPage(PointsPage):
    @classmethod
    def resumed(cls, request: Request) -> Query:
        last = remembered(request, "experiment")
        experiment = LinkReader(last).experiment() if last else FIRST_RUN
        own = LinkReader(super().resumed(request))
        return to_query(cls.fitted(experiment, own)) | part_query(own.part(cls.Settings))

    @classmethod
    def fitted(cls, experiment: Experiment, last_visit: LinkReader) -> Experiment:
        """The shared experiment, with as many learners as this page shows."""
        return experiment.only(0)

    @property
    def usual_view(self) -> Viewpoint:
        """A bare address opens in mid-run, where there is something to see."""
        is_first = self.experiment.only(0) == FIRST_RUN and "algo" not in parse(self.request.link)
        return {"step": FIRST_STEP} if is_first else {}

    @property
    def is_welcoming(self) -> bool:
        """Whether the tab began with no link, so that the page starts with little."""
        return bool(self.request.remembered.get("welcome"))

    def further(self, controls: list[Control]) -> Iterator[Control]:
        """The end of the sidebar, in which these wait behind More settings."""
        yield {"kind": "more", "value": not self.is_welcoming, "label": prepared(self)}
        yield group("more", [*controls, export_button(self)], "more.data")
        yield group("teaching", [capture_button(self, self.is_playing)], "teaching")
        yield self.reading_controls()

    @property
    def memory(self) -> dict[str, str]:
        link = query_string(to_query(self.experiment))
        return super().memory | {"experiment": link, f"source.{self.experiment.source.key}": link}

    def with_source(self, key: str) -> Self:
        """Each source keeps its own preparation: what untangles XOR would warp two blobs."""
        if key == Own.key:
            return self.with_stored(self.request.remembered.get("piece.points", ""))
        present, last = self.experiment.source, remembered(self.request, f"source.{key}")
        data = LinkReader(last).experiment() if last else Experiment(source=SOURCES[key]())
        source = data.source
        # Nobody chose the first cloud's few points, and moons or rings need more.
        if isinstance(present, Cloud) and present != FIRST_RUN.source and not data.flipped:
            source = source.following(present)
        return self.using(replace(self.experiment, source=source, preparation=data.preparation))

    def with_stored(self, link: str) -> Self:
        """The piece in hand, prepared as it was in the link that it was last used with."""
        source = Own(points=self.stored.points)
        preparation = LinkReader.of(link).experiment().preparation
        return self.using(replace(self.experiment, source=source, preparation=preparation))

    def source_controls(self) -> Iterator[Control]:
        text, experiment = self.text, self.experiment
        label, options = text("controls.source"), source_options(self.language)
        yield menu("data", label, options, experiment.source.key, self.with_source, look="pictures")
        yield from pair_menu(self)
        yield stored_menu(self, "points", self.with_stored, self.emptied)
        if isinstance(experiment.source, Own):
            yield from own_points_controls(self)
        if flipped := experiment.preparation.flip:
            label, undo = text("controls.unflip", count=len(flipped)), self.with_value
            yield button(
                "unflip", label, partial(undo, "flip", ()), help=text("controls.unflip_help")
            )

    def dialogs(self) -> dict[str, Callable[[], Dialog]]:
        return {
            "upload": partial(upload_dialog, self),
            "diagnosis": partial(diagnosis_dialog, self, self.judged),
            "export": partial(export_dialog, self, self.with_saved),
        }

    def diagnosis_button(self) -> Control:
        title, show = self.text("diagnosis.title"), partial(self.with_dialog, "diagnosis")
        return button("diagnose", title, show, help=self.text("diagnosis.help"))

    def going_to(self, name: str, experiment: Experiment, step: int, **settings: Any) -> Self:
        """On the page of that name, which may be this one."""
        kind = next(each for each in SharedPage.__subclasses__() if each.name == name)
        if isinstance(self, kind):
            page = replace(self, settings=self.settings.replace(**settings))
            return page.using(experiment).at_step(step).closed()
        other: Page = kind(kind.Settings(**settings), experiment, self.language, {"step": step})
        other = replace(other, request=self.request, kept=self.kept)
        return replace(self.closed(), kept=(), destination=other)

    def judged(self, experiment: Experiment) -> Self:
        """A run where the error that it was judged by stands: at its end, in the Playground."""
        settings = {} if experiment.points.held_out else {"cross_validate": True}
        return self.going_to("playground", experiment, MAX_STEPS, **settings)

    def with_saved(self, name: str, content: bytes) -> Self:
        """A comparison opens on Compare, and a single run anywhere else."""
        experiment, page = saved_experiment(content), self
        if isinstance(experiment.source, Own):
            piece = points_piece("points", own_points(experiment))
            page = self.with_piece(piece | {"isNew": True, "name": name})
        single = self.name if self.most_learners == 1 else "playground"
        target = "compare" if len(experiment.learners) > 1 else single
        return page.going_to(target, experiment, MAX_STEPS if target == "explore" else 0)
