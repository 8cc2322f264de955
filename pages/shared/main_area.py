"""The main area that the pages share: notices, progress, and the player or its refusal."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, cast

import streamlit as st

from learners import EVERY_LEARNER, InputError
from learners.options import MAX_STEPS
from marginlab.analysis.diagnosis import (
    Remedy,
    is_badly_scaled,
    keeping_classes,
    remedies_for,
    standardise,
)
from marginlab.data.corpus import Corpus
from marginlab.data.own import Own, drawn_points
from marginlab.experiment import Experiment
from marginlab.experiment.training import FROM_ZERO
from marginlab.shows.blank import blank_show
from marginlab.shows.building import OPENING, extended, span_of
from marginlab.shows.types import Show
from marginlab.text import Catalogue
from marginlab.waiting import waiting
from marginlab.work.drawing import is_drawable
from pages.shared import components
from pages.shared.address import write_address
from pages.shared.choosers import pair_menu
from pages.shared.long_wait import LongWait
from pages.shared.mailbox import Listener
from pages.shared.pictures import Picture, is_in_trouble
from pages.shared.session import Seek, Session, literal
from pages.shared.widgets import action

UNFINISHED = ("no_points", "one_class")  # no fault, in points that are still being entered

Handlers = dict[str, Callable[[Any], object]]


def remedy_label(text: Catalogue, remedy: Remedy) -> str:
    key = remedy.values.get("learner")
    name = text.learner(EVERY_LEARNER[str(key)]) if key else ""
    return text(f"remedy.{remedy.key}", name=name, count=remedy.values.get("count"))


class MainArea:
    """Every slot is made on every rerun, so the player keeps its place and is not remounted."""

    def __init__(
        self, session: Session, page: str, experiment: Experiment, corpus: Corpus | None = None
    ) -> None:
        self.session, self.page, self.experiment = session, page, experiment
        self.picture = Picture(page, experiment, session.settings[page], session.language, corpus)
        self.is_advised = bool(session.answer or session.notices)
        self.query = write_address(session, page, experiment)
        self.wait = LongWait(session, self.cancel)
        self.notices = st.container(key="notices")
        if session.answer:
            self.notices.info(session.answer)
        for notice in session.notices:
            self.notices.warning(notice)

    def cancel(self) -> None:
        """Back to the page's last picture. Without one the settings stay, to be made smaller."""
        session, before = self.session, self.session.played.get(self.page, self.picture)
        if before == self.picture:
            session.cancelled = self.picture
        else:
            session.settings[self.page] = before.settings
            self.adopt(before.experiment)

    def resume(self) -> None:
        self.session.cancelled = None

    def stay_cancelled(self) -> None:
        if self.session.cancelled == self.picture:
            raise InputError("this run was cancelled", "cancelled")
        self.resume()

    def adopt(self, experiment: Experiment) -> None:
        is_race = self.page in ("compare", "words")
        (self.session.use if is_race else self.session.use_first)(experiment)

    def show(self) -> Show:
        self.stay_cancelled()
        return self.picture.show(self.wait.counted)

    def progress(self, items: Sequence[Any]) -> Iterator[Any]:
        """For the runs of a study, which has no show."""
        self.stay_cancelled()
        return self.wait.counted(items)

    def advise(
        self,
        message: str,
        remedies: Sequence[Remedy],
        kind: str = "info",
        then: Callable[[], object] = lambda: None,
    ) -> None:
        session, self.is_advised = self.session, True
        with self.notices.container(horizontal=True, vertical_alignment="center"):
            getattr(st, kind)(message)
            then()
            for remedy in remedies:
                if remedy.experiment != self.experiment:
                    change = partial(self.adopt, remedy.experiment)
                    action(
                        session,
                        remedy_label(session.text, remedy),
                        change,
                        key=f"{kind}-{remedy.key}",
                    )

    def refuse(self, error: InputError, reason: str, remedies: Sequence[Remedy]) -> None:
        if error.code != "cancelled":
            self.advise(reason, remedies, "error")
            return
        label = self.session.text("progress.resume")
        self.advise(reason, [], then=lambda: action(self.session, label, self.resume, key="resume"))

    @contextmanager
    def training(self) -> Iterator[None]:
        with waiting(self.wait):
            try:
                yield
            except InputError:
                self.wait.end()
                raise
        self.wait.end()

    @contextmanager
    def refusals(self) -> Iterator[None]:
        """Shows why a run cannot be made, with the way out where there is one."""
        try:
            with self.training():
                yield
        except InputError as error:
            text, own = self.session.text, isinstance(self.experiment.source, Own)
            unfinished = own and error.code in UNFINISHED
            if error.code == "which_classes":
                self.ask_for_classes(error)
                return
            if not unfinished:
                self.refuse(error, self.reason(error), self.ways_out(error))
            if own:  # the plane stays, so that drawing can go on
                message = text(f"own.{error.code if unfinished else 'no_run'}")
                self.play(blank_show(self.experiment, text, message))

    def reason(self, error: InputError) -> str:
        session, (dimension, rows) = self.session, self.experiment.shape
        if error.code != "too_many_steps" or self.experiment.most_steps == MAX_STEPS:
            return session.explain(error)
        return (
            f"{session.explain(error)} {session.text('error.wide', count=rows * (dimension + 1))}"
        )

    def ask_for_classes(self, error: InputError) -> None:
        session, experiment = self.session, self.experiment
        menu = partial(pair_menu, session, "notice")
        self.advise(session.explain(error), [keeping_classes(experiment)], then=menu)
        self.play(blank_show(experiment, session.text, session.text("notice.waits_for_classes")))

    def ways_out(self, error: InputError) -> list[Remedy]:
        experiment, limit = self.experiment, error.details.get("limit")
        if error.code == "overflow":
            return [standardise(experiment)]
        if error.code in ("start_shape", "start_classes"):
            return [Remedy("from_zero", experiment.with_values(**FROM_ZERO))]
        if not isinstance(limit, int):
            return []
        if fewer := self.fewer_passes(error, len(experiment.points)):
            return fewer
        if error.code in ("too_much_study", "too_much_sweep"):
            return []
        count = limit // 2 if experiment.preparation.resample else limit
        return [Remedy("subsample", experiment.adjusted(subsample=count), {"count": count})]

    def fewer_passes(self, error: InputError, samples: int) -> list[Remedy]:
        is_too_long = error.code in ("too_many_steps", "too_many_text_steps")
        if not (passes := int(str(error.details["limit"])) // samples if is_too_long else 0):
            return []
        return [Remedy("passes", self.experiment.with_value("passes", passes), {"count": passes})]

    def play(self, show: Show, handlers: Handlers | None = None, start: int = 0) -> None:
        """`handlers` take the player's events; `start` is the step to open at by default."""
        session, source = self.session, self.experiment.source
        events: Handlers = {"edit": self.edit, **(handlers or {})}
        # A notice would push the plane away from under the pointer.
        if not session.drawing and show["layout"] != "blank":
            self.warn(show)

        def listen(message: dict[str, Any]) -> None:
            if handler := events.get(message["event"].partition(".")[0]):
                session.attempt(lambda: handler(message.get("value")))
                session.dragging = not message.get("ended")

        show = extended(show, editable=True, own=isinstance(source, Own))
        many = all(learner.is_multiclass for learner in self.experiment.learners)
        show = extended(show, drawable=is_drawable(self.experiment), manyClasses=many)
        self.send(show, listen, start)

    def send(self, show: Show, listen: Listener = lambda _: None, start: int = 0) -> None:
        """The browser fetches the runs, unless it has them. A drawing's are nobody else's."""
        session, picture = self.session, self.picture
        seek = self.opening_step(max(map(span_of, show["runs"])), start)
        show = extended(show, link=picture.link, seek=seek.cue)
        if show["layout"] != "blank":
            session.played[self.page], session.held = picture, picture.hold()
            show = extended(show, picture=picture.address, advised=self.is_advised)
        if "picture" in show and not session.drawing:
            show = cast(Show, {key: show.get(key) for key in show if key not in ("runs", "table")})
        components.player(self.page, show, listen)

    def warn(self, show: Show) -> None:
        experiment, run = self.experiment, show["runs"][0]
        if is_badly_scaled(experiment.points) and not experiment.preparation.standardise:
            self.advise(self.session.text("notice.scale"), [standardise(experiment)])
        if is_in_trouble(show):
            self.advise(run["ending"], list(remedies_for(experiment, run["status"])), "warning")

    def edit(self, drawing: object) -> None:
        """What was drawn becomes the user's own points, shown at the end of their run."""
        self.session.draw(drawn_points(drawing))
        self.session.seeks[self.page] = Seek(MAX_STEPS)
        self.session.drawing = True

    def opening_step(self, steps: int, start: int) -> Seek:
        """A link's step is checked once, against the run that the link describes."""
        session = self.session
        if linked := session.linked_steps.pop(self.page, None):
            session.seeks[self.page] = linked
            if linked.step > steps > 0:
                session.seeks[self.page] = replace(linked, step=start)
                asked = literal(linked.step)
                session.notices.append(session.text("link.bad_value", key="`step`", value=asked))
                self.notices.warning(session.notices[-1])
        return session.seeks.setdefault(self.page, Seek(start, OPENING, asked=False))
