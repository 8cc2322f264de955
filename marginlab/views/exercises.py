"""`/exercises`: check homework or a program, practise by hand, or print worksheets."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from learners import Choice, Trace, Whole
from learners.params import Configurable
from marginlab.data.own import Own
from marginlab.data.preparation import Preparation
from marginlab.data.typed import Row, TypedTable
from marginlab.experiment import Experiment
from marginlab.experiment.link import LinkReader, Query, parse, part_query, query_string, to_query
from marginlab.experiment.training import FROM_ZERO
from marginlab.homework.courses import COURSES, course_of, switches_of
from marginlab.homework.presets import BLANK, PRESETS, preset
from marginlab.homework.problems import DRILLS, Problem, problem_of
from marginlab.homework.worked import homework_show, homework_trace
from marginlab.homework.worksheets import preview
from marginlab.shows.types import Show, Viewpoint
from marginlab.views.controls import Control, Controls, button, choice, download, fold, prose
from marginlab.views.data_controls import own_points_controls, training_controls
from marginlab.views.learner_controls import learner_controls, pair_menu, param_controls
from marginlab.views.page import Dialog, Screen, remembered
from marginlab.views.playground import Playground
from marginlab.views.points_page import PointsPage
from marginlab.views.practice import practice
from marginlab.views.program import program_check
from marginlab.views.request import Request
from marginlab.views.stored_work import capture_button, stored_menu
from marginlab.views.upload import upload_dialog
from marginlab.waiting import ProgressBar
from marginlab.work.edits import has_most_points_of, own_points
from marginlab.work.points import points_piece

MAX_PROBLEM = 99_999
TEXTBOOK = {key: preset(key) for key in PRESETS}
ON_POINTS = ("check", "program")
OF_THE_CLASS = ("assign", "mark")  # Released links name these two views of /class here.


class ExercisesSettings(Configurable):
    view = Choice("check", (*ON_POINTS, "practice", "sheet"))
    rule = Choice("perceptron", tuple(DRILLS))
    problem = Whole(1, high=MAX_PROBLEM, ends="[]", slider=(1, 100), step=1)
    versions = Whole(4, low=1, high=40, ends="[]", slider=(1, 40), step=1)


@dataclass(frozen=True)
class Exercises(PointsPage):
    """It has its own points and conventions, so the other pages keep their experiment."""

    name = "exercises"
    Settings = ExercisesSettings
    piece_kind = "homework"

    @classmethod
    def read(cls, query: Query, request: Request) -> Self:
        if not query.keys() & {"algo", "data"}:
            last = remembered(request, "homework") or remembered(request, "piece.homework")
            experiment = LinkReader(last).experiment() if last else next(iter(TEXTBOOK.values()))
            query = to_query(experiment) | query
        page = super().read(query, request)
        is_for_class = query.get("view", [""])[-1].strip().lower() in OF_THE_CLASS
        return replace(page, destination="class") if is_for_class else page

    @property
    def query(self) -> Query:
        return super().query if self.settings.view in ON_POINTS else part_query(self.settings)

    @property
    def memory(self) -> dict[str, str]:
        return super().memory | {"homework": query_string(to_query(self.experiment))}

    @property
    def pieces_in_use(self) -> list[str]:
        return super().pieces_in_use if self.settings.view in ON_POINTS else []

    @property
    def problems(self) -> list[Problem]:
        """One for each version of the sheet. The first is also the one to practise on."""
        seeds = [self.settings.problem + k for k in range(self.settings.versions)]
        return [problem_of(self.settings.rule, seed % (MAX_PROBLEM + 1)) for seed in seeds]

    @property
    def table(self) -> TypedTable:
        """A link may name a cloud, which becomes the student's own at their first edit."""
        if isinstance(self.experiment.source, Own):
            return super().table
        return TypedTable.of(replace(self.experiment.points, held_out=None))

    def with_rows(self, rows: list[Row]) -> Self:
        if isinstance(self.experiment.source, Own):
            return super().with_rows(rows)
        own = replace(
            self.experiment, source=Own(points=self.table.points), preparation=Preparation()
        )
        return self.using(own).with_rows(rows)

    def edited(self, experiment: Experiment, rows: list[Row] | None = None, name: str = "") -> Self:
        """The start of someone else's exercise goes when most of its points have."""
        if (lent := self.borrowed) and not has_most_points_of(experiment, lent):
            ours, theirs = ([each.value(k) for k in FROM_ZERO] for each in (experiment, lent))
            experiment = experiment.adjusted(**FROM_ZERO) if ours == theirs else experiment
        return super().edited(experiment, rows, name)

    @property
    def borrowed(self) -> Experiment | None:
        if self.is_stored:
            return self.stored.lent
        source = self.experiment.source
        return next((each for each in TEXTBOOK.values() if each.source == source), self.experiment)

    def lent(self, edited: Experiment) -> Experiment | None:
        lent = self.borrowed
        return lent if lent and has_most_points_of(edited, lent) else None

    @property
    def usual_view(self) -> Viewpoint:
        """A bare address opens on the first exercise's first mistake."""
        is_bare = not parse(self.request.link).keys() - {"lang"}
        return {"step": 2} if is_bare and self.experiment == next(iter(TEXTBOOK.values())) else {}

    def trace_of(self, single: Experiment) -> Trace:
        return homework_trace(single)

    def show(self, progress: ProgressBar = iter) -> Show:
        return homework_show(self.experiment, self.language)

    def screen(self) -> Screen:
        view = self.settings.view
        if view == "check":
            return super().screen()
        if view == "program":
            return program_check(self)
        problem = problem_of(self.settings.rule, self.settings.problem)
        if view == "sheet":
            paper: Control = {"kind": "paper", "label": self.text("sheet.sheets")}
            return Screen([paper | {"value": preview(problem, self.text)}])
        another = partial(self.with_setting, "problem", problem.seed % MAX_PROBLEM + 1)
        return Screen(
            [practice(self, problem, partial(self.watching, problem.experiment), another)]
        )

    def watching(self, experiment: Experiment) -> Self:
        return self.using(experiment).with_setting("view", "check").at_step(0)

    def dialogs(self) -> dict[str, Callable[[], Dialog]]:
        return {"upload": partial(upload_dialog, self)}

    def sidebar(self) -> Controls:
        text, view = self.text, self.settings.view
        yield self.view_control()
        if view in ON_POINTS:
            yield from self.exercise_menu()
            yield from [capture_button(self)] * (view == "check")
            yield from self.exercise_controls()
        else:
            yield from map(self.setting_control, ("rule", "problem"))
        if view == "check":
            hint = text("exercises.csv_help")
            yield download({"kind": "homework", "ending": "csv"}, text("exercises.csv"), help=hint)
            yield button(
                "open", text("exercises.open"), self.in_playground, help=text("exercises.open_help")
            )
        if view == "sheet":
            yield self.setting_control("versions")
            for kind, look in (("sheets", "primary"), ("keys", "")):
                label, hint = text(f"sheet.download_{kind}"), text("sheet.download_help")
                yield download({"kind": kind, "ending": "html"}, label, help=hint, look=look)
        yield self.reading_controls()

    def in_playground(self) -> Self:
        page = Playground(Playground.Settings(), self.experiment, self.language, {"step": 0})
        if not self.is_whole:
            page = page.with_piece(points_piece("points", own_points(self.experiment)))
        return replace(self, destination=page)

    def with_stored(self, link: str) -> Self:
        """The student's own exercise, with the conventions that it was last used with."""
        experiment = LinkReader.of(link).experiment(1) if link else BLANK
        return self.using(replace(experiment, source=Own(points=self.stored.points))).at_step(0)

    def exercise_menu(self) -> Iterator[Control]:
        text, experiment = self.text, self.experiment
        names = {key: text(f"exercises.preset.{key}") for key in ("mine", *TEXTBOOK)}
        alike = [key for key in TEXTBOOK if TEXTBOOK[key].source == experiment.source]
        same = [key for key in alike if TEXTBOOK[key] == experiment]
        present = "mine" if self.is_stored else same[0] if same else "other"
        if present == "other" and alike:
            names["other"] = text("exercises.changed", name=names[alike[0]])
        elif present == "other":
            is_practice = (
                problem_of(self.settings.rule, self.settings.problem).experiment == experiment
            )
            names["other"] = text(f"exercises.preset.{'practice' if is_practice else 'link'}")

        def load(key: str) -> Exercises:
            if key == "mine":
                return self.with_stored(self.request.remembered.get("piece.homework", ""))
            return self.using(TEXTBOOK.get(key, experiment)).at_step(0)

        label, hint = text("exercises.presets"), text("exercises.presets_help")
        yield choice("exercise", label, names, present, load, help=hint)
        if alike and present != "mine":
            yield prose(text(f"exercises.credit.{(same or alike)[0]}"), "caption")
        yield stored_menu(self, "homework", self.with_stored, lambda: self.using(BLANK).emptied())

    def exercise_controls(self) -> Iterator[Control]:
        text, experiment = self.text, self.experiment
        yield from learner_controls(self)
        yield from pair_menu(self)
        if not experiment.learner.is_solver:
            course = choice(
                "course",
                text("exercises.courses"),
                {key: text(f"exercises.course.{key}") for key in COURSES},
                course_of(experiment.training),
                lambda key: self.using(experiment.adjusted(**switches_of(COURSES[key]))),
                placeholder=text("exercises.other_course"),
                help=text("exercises.courses_help"),
            )
            conventions = [course, *training_controls(self)]
            yield fold("conventions", text("exercises.conventions"), conventions)
        yield from own_points_controls(self, is_open=True)
        prepared = [experiment.preparation.params[name] for name in experiment.preparation.changed]
        yield from param_controls(self, "preparation", prepared)
