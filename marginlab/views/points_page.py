"""A page whose runs are on points, which may be the user's own."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, ClassVar, Self

from learners import InputError
from learners.options import MAX_STEPS
from marginlab.analysis.diagnosis import (
    Remedy,
    fitting_logistic,
    is_badly_scaled,
    keeping_classes,
    remedies_for,
    standardise,
    with_course_penalty,
    worth_trying,
)
from marginlab.cache import cached_property
from marginlab.data.own import MAX_LINKED_POINTS, NO_POINTS, Own, drawn_points
from marginlab.data.pasting import paste_in, rows_after, whole_table
from marginlab.data.points import Points
from marginlab.data.preparation import Preparation
from marginlab.data.reading.notes import Note, explained
from marginlab.data.typed import Row, TypedTable, rows_in
from marginlab.experiment import Experiment
from marginlab.experiment.link import parse
from marginlab.experiment.saved import from_json
from marginlab.experiment.training import FROM_ZERO
from marginlab.shows.blank import blank_show
from marginlab.shows.building import extended
from marginlab.shows.runs import setting_of
from marginlab.shows.types import Run, Show
from marginlab.text.prose import literal
from marginlab.views.controls import Control, Handler, button, prose
from marginlab.views.learner_controls import pair_menu
from marginlab.views.page import Screen
from marginlab.views.run_page import RunPage
from marginlab.work.drawing import is_drawable, redrawn
from marginlab.work.edits import keeps_classes, loses_work, own_points
from marginlab.work.points import StoredPoints, points_in, points_piece

UNFINISHED = ("no_points", "one_class")  # These are no fault while points are being entered.
TROUBLE = ("collapsed", "no_hard_margin", "iteration_cap", "diverged")
POOR_FIT = 0.25  # a training error from which a line is not enough
MOST_PASTES = 50  # that wait for one answer


def saved_experiment(content: bytes) -> Experiment:
    try:
        return from_json(content)
    except InputError as error:
        if reason := error.details.get("reason"):  # It may quote the file.
            error.details["reason"] = literal(reason, most=200)
        raise


@dataclass(frozen=True)
class PointsPage(RunPage):
    """Points that fit in a link are in the link, and also in the piece of work that is in hand."""

    piece_kind: ClassVar[str] = "points"
    exports = ("page", "figure", "filmstrip", "animation", "steps", "points", "experiment")

    is_drawing: bool = field(default=False, compare=False)

    def opened(self) -> Self:
        if self.experiment.source != Own():
            return self
        if self.content(self.piece_kind) is None and "work" in parse(self.request.link):
            words = self.text("own.bare_link", limit=MAX_LINKED_POINTS)
            return self.with_notice(prose(words, "warning"))
        return self.using(replace(self.experiment, source=Own(points=self.stored.points)))

    @cached_property
    def stored(self) -> StoredPoints:
        return points_in(self.piece_kind, self.content(self.piece_kind) or b"")

    @property
    def is_stored(self) -> bool:
        """Whether the points on screen are those of the piece in hand."""
        source = self.experiment.source
        return isinstance(source, Own) and source.points == self.stored.points

    @property
    def pieces_in_use(self) -> list[str]:
        return [self.piece_kind] * self.is_stored

    @property
    def table(self) -> TypedTable:
        return (self.is_stored and self.stored.typed) or TypedTable.of(own_points(self.experiment))

    @property
    def setting(self) -> str:
        return setting_of(self.experiment, self.text)

    def edited(self, experiment: Experiment, rows: list[Row] | None = None, name: str = "") -> Self:
        """An edit that would lose work begins a new piece, and leaves the old one as it was."""
        is_continued = self.is_stored and self.stored != StoredPoints() and not name
        is_new = not is_continued or loses_work(self.experiment, experiment)
        piece = points_piece(self.piece_kind, own_points(experiment), rows, self.lent(experiment))
        return self.using(experiment).with_piece(piece | {"isNew": is_new, "name": name})

    def lent(self, edited: Experiment) -> Experiment | None:
        """Someone else's exercise, if these points began as that."""
        return None

    def with_points(self, points: Points, name: str = "") -> Self:
        """Exactly these are trained on, since the preparation belonged to the points before."""
        experiment = replace(self.experiment, source=Own(points=points), preparation=Preparation())
        return self.edited(experiment, name=name)

    def with_saved(self, name: str, content: bytes) -> Self:
        experiment = saved_experiment(content).only(0)
        is_own = isinstance(experiment.source, Own)
        return (self.edited(experiment, name=name) if is_own else self.using(experiment)).at_step(0)

    def with_rows(self, rows: list[Row]) -> Self:
        """The rows are kept even where they cannot be read, so that they can be mended."""
        table = self.table.retyped(rows, keeps_classes(self.experiment))
        is_same = self.experiment.source == Own(points=table.points)
        source = Own(points=table.points)
        page = self.edited(
            self.experiment if is_same else self.experiment.with_source(source), rows
        )
        # The stored table has no memory of the held-out points, so it cannot say this itself.
        if self.table.points.held_out and not table.points.held_out:
            return page.with_notice(prose(Note("held_out_dropped").written(self.text), "info"))
        return page

    def typed(self, value: Any) -> Self:
        """The table's cells, and any texts that have been pasted into it since."""
        if not (isinstance(value, dict) and isinstance(pastes := value.get("pastes"), list)):
            raise InputError("the table is not a list of rows")
        page = self.with_rows(rows_in(value.get("rows")))
        try:
            for paste in map(paste_in, pastes[:MOST_PASTES]):
                points = whole_table(paste)
                page = (
                    page.with_points(points)
                    if points
                    else page.with_rows(rows_after(page.table.rows, paste))
                )
        except InputError as error:  # What was typed counts even if a paste is refused.
            return page.with_notice(page.refusal(error))
        return page

    def with_learner(self, key: str, slot: int = 0) -> Self:
        page = super().with_learner(key, slot)
        is_newly_able = keeps_classes(page.experiment) and not keeps_classes(self.experiment)
        if is_newly_able and page.is_stored and page.table.waits_for_classes:
            return page.with_rows(page.table.rows)
        return page

    def drawn(self, drawing: object) -> Self:
        """What was drawn becomes the user's own points, shown at the end of their run."""
        page = self.edited(redrawn(self.experiment, drawn_points(drawing)))
        return replace(page.at_step(MAX_STEPS), is_drawing=True)

    def emptied(self) -> Self:
        return self.with_points(NO_POINTS)

    def gestures(self) -> dict[str, Handler]:
        return {"edit": self.drawn}

    def played(self) -> Screen:
        show = self.show(self.request.progress)
        # A notice would push the plane away from under the pointer.
        return Screen([] if self.is_drawing else self.advice(show), self.editable(show))

    def editable(self, show: Show) -> Show:
        experiment = self.experiment
        return extended(
            self.linked(show),
            editable=True,
            own=isinstance(experiment.source, Own),
            drawable=is_drawable(experiment),
            manyClasses=all(learner.is_multiclass for learner in experiment.learners),
        )

    def advice(self, show: Show) -> list[Control]:
        experiment, run, notices = self.experiment, show["runs"][0], []
        seen = experiment.points
        if experiment.learner.descends == "newton":  # It minds no scale, so only the picture can.
            flat = experiment.flat.points
            seen = replace(flat, X=(flat.X - flat.X.mean(axis=0)) / (flat.X.std(axis=0).max() or 1))
        if is_badly_scaled(seen) and not experiment.preparation.standardise:
            offers = self.offers([standardise(experiment)])
            notices.append(prose(self.text("notice.scale"), "info", *offers))
        if show["layout"] == "single" and run["status"] in TROUBLE:
            offers = self.offers(remedies_for(experiment, run["status"]))
            notices.append(prose(run["ending"], "warning", *offers))
        return notices + self.fitting_advice(run) * (show["layout"] == "single")

    def fitting_advice(self, run: Run) -> list[Control]:
        """The next thing that a course on logistic regression does with such a run."""
        experiment, text = self.experiment, self.text
        if not experiment.learner.descends:
            if (
                self.choices.get("offer") != "fit"
                or not self.is_stored
                or experiment.points.is_multiclass
            ):
                return []
            fitted = self.using(fitting_logistic(experiment).experiment).at_step(MAX_STEPS)
            fitted = replace(fitted, view=fitted.view | {"panel": ["ask"]})
            fit = button(
                "remedy.logistic", text("remedy.logistic"), partial(fitted.with_dialog, "")
            )
            return [prose(text("notice.fit"), "info", fit)]
        is_own, count = isinstance(experiment.source, Own), len(experiment.points)
        if run["status"] == "pass_limit" and experiment.learner.descends == "newton":
            longer = Remedy("optimum", experiment.with_value("until_clean", True))
            return [prose(text("notice.not_there"), "info", *self.offers([longer]))]
        if is_own and experiment.preparation.is_polynomial:
            ways = [with_course_penalty(experiment, strength) for strength in (0, 1, 100)]
            offers = self.offers(filter(None, ways))
            return [prose(text("notice.lambda", count=count), "info", *offers)]
        if run["unbounded"]:
            offers = self.offers(worth_trying(experiment, "unbounded"))
            return [prose(text("notice.unbounded"), "info", *offers)]
        is_plane = experiment.points.dimension == 2 and experiment.preparation.features == "raw"
        if (
            is_own
            and is_plane
            and run["curves"]["error"][-1] > POOR_FIT
            and run["status"] == "optimal"
        ):
            curved = Remedy(
                "powers", experiment.with_values(features="powers", power=6), {"count": 6}
            )
            return [prose(text("notice.underfit"), "info", *self.offers([curved]))]
        return []

    def with_upload(self, points: Points, name: str) -> Self:
        """The old step means nothing to these points."""
        step = MAX_STEPS * bool(self.experiment.learner.descends)  # Its user is after the fit.
        page = self.with_points(points, name).at_step(step).closed()
        is_offered = self.name == "playground" and not page.experiment.learner.descends
        return (
            page.with_choices({"offer": "fit"}) if is_offered and not points.is_multiclass else page
        )

    def refused(self, error: InputError) -> Screen:
        """The plane of own points stays, so that drawing can go on."""
        text, experiment = self.text, self.experiment

        def blank(key: str) -> Show:
            return self.editable(blank_show(experiment, text, text(key)))

        if error.code == "which_classes":
            ways = *pair_menu(self, is_question=True), *self.offers([keeping_classes(experiment)])
            question = prose(explained(error, text), "info", *ways)
            return Screen([question], blank("notice.waits_for_classes"))
        is_own = isinstance(experiment.source, Own)
        if is_own and error.code in UNFINISHED:
            return Screen([], blank(f"own.{error.code}"))
        notice = prose(self.reason(error), "error", *self.offers(self.ways_out(error)))
        return Screen([notice], blank("own.no_run") if is_own else None)

    def reason(self, error: InputError) -> str:
        words, (dimension, rows) = explained(error, self.text), self.experiment.shape
        if error.code != "too_many_steps" or self.experiment.most_steps == MAX_STEPS:
            return words
        return f"{words} {self.text('error.wide', count=rows * (dimension + 1))}"

    def ways_out(self, error: InputError) -> list[Remedy]:
        experiment, limit = self.experiment, error.details.get("limit")
        if error.code == "overflow":
            return [standardise(experiment)]
        if error.code in ("start_shape", "start_classes"):
            return [Remedy("from_zero", experiment.with_values(**FROM_ZERO))]
        if not isinstance(limit, int):
            return []
        if fewer := self.fewer_passes(error, experiment.pass_cost):
            return fewer
        if error.code in ("too_much_study", "too_much_sweep"):
            return []
        count = limit // 2 if experiment.preparation.resample else limit
        return [Remedy("subsample", experiment.adjusted(subsample=count), {"count": count})]
