"""The experiment in hand, and all that was put down to make room for it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle
from typing import Any

import numpy as np

from learners import EVERY_LEARNER, Learner
from learners.options import MAX_POINTS
from marginlab.data import SOURCES
from marginlab.data.clouds import Cloud
from marginlab.data.corpus import Corpus, Handling
from marginlab.data.own import NO_POINTS, Own
from marginlab.data.points import Points
from marginlab.data.preparation import Preparation
from marginlab.data.typed import Row, TypedTable
from marginlab.experiment import Experiment
from marginlab.experiment.first_run import FIRST_RUN
from marginlab.experiment.page_settings import WordsSettings
from marginlab.experiment.training import FROM_ZERO
from marginlab.work.drawing import redrawn

MOST_CORPORA = 2
USUAL_SHARE, ENOUGH_TO_SPLIT = 0.2, 50  # of texts that come with none to test on
MOST_EARLIER = 10
MOST_EARLIER_POINTS = 2 * MAX_POINTS  # a tab can store about five megabytes


@dataclass(frozen=True)
class Visit:
    """A look at someone else's experiment, while the user's own waits."""

    name: str
    opening: Experiment
    own: Experiment


@dataclass
class Bench:
    """Nothing that the user made leaves it by one change: what is replaced goes to `earlier`."""

    experiment: Experiment = field(default_factory=Experiment)
    learners: dict[tuple[int, str], Learner] = field(default_factory=dict)  # as last set, by slot
    left: dict[str, Experiment] = field(default_factory=dict)  # as it was left, by its source's key
    earlier: list[Experiment] = field(default_factory=list)  # replaced or cleared; newest first
    visit: Visit | None = None
    adopted: Experiment | None = None  # someone else's, which became the user's own by an edit
    tables: list[TypedTable] = field(default_factory=list)  # own points as they were typed
    corpora: list[Corpus] = field(default_factory=list)  # own texts; the first are in use
    pasted: str = ""  # what the student's own program printed

    @property
    def experiments(self) -> list[Experiment]:
        """All that it holds, the most precious first."""
        waiting = [self.visit.own] if self.visit else []
        return [self.experiment, *waiting, *self.left.values(), *self.earlier]

    @property
    def own(self) -> Experiment:
        """The user's own experiment, whether it is in hand or waits."""
        return self.visit.own if self.visit else self.experiment

    def use(self, experiment: Experiment) -> None:
        old, self.experiment = self.experiment, experiment
        self.learners |= {(slot, learner.key): learner for slot, learner in enumerate(old.learners)}
        self.left[old.source.key] = old
        before = self.left.pop(experiment.source.key, None)
        if before and loses_work(before, experiment):
            self.set_aside(before)
        if self.visit and not has_work(self.visit.own) and not self.is_borrowed(experiment):
            # With nothing to go back to, changed points are the user's own.
            self.adopted, self.visit = self.visit.opening, None
        self.earlier = [each for each in self.earlier if not same_data(each, experiment)]
        is_newly_able = keeps_classes(experiment) and not keeps_classes(old)
        if is_newly_able and isinstance(experiment.source, Own) and self.table.waits_for_classes:
            self.type_rows(self.table.rows)

    def use_first(self, single: Experiment) -> None:
        """As `use`, for a page about one learner: the others stay for the next comparison."""
        self.use(replace(single, learners=(single.learner, *self.experiment.learners[1:])))

    def use_points(self, points: Points) -> None:
        """Train on exactly these: the preparation belonged to the points before."""
        self.edit(replace(self.experiment, source=Own(points=points), preparation=Preparation()))

    def edit(self, edited: Experiment) -> None:
        """Other points. The start of someone else's exercise goes when most of its points have."""
        lent = self.visit.opening if self.visit else self.adopted
        if not lent or 2 * len(rows_of(lent) & rows_of(edited)) >= len(rows_of(lent)):
            self.use(edited)
            return
        own, theirs = ([getattr(each.training, k) for k in FROM_ZERO] for each in (edited, lent))
        self.use(edited.adjusted(**FROM_ZERO) if own == theirs else edited)
        self.adopted = None

    def set_value(self, name: str, value: Any, slot: int = 0) -> None:
        self.use(self.experiment.adjusted(slot, **{name: value}))
        if isinstance(self.experiment.source, Cloud) and name in Cloud.params:
            for key, other in self.left.items():  # the clouds share their settings
                shares = isinstance(other.source, Cloud) and name in other.source.params
                if shares and not has_work(other):
                    self.left[key] = other.with_value(name, value)

    def choose_learner(self, key: str, slot: int = 0) -> None:
        learner = self.learners.get((slot, key)) or EVERY_LEARNER[key]()
        self.use(self.experiment.with_learner(learner, slot).with_classes_that_fit())

    def add_learner(self, rivals: Sequence[str]) -> None:
        """The first of these that is not there yet."""
        learners = self.experiment.learners
        unused = (key for key in rivals if all(learner.key != key for learner in learners))
        added = EVERY_LEARNER[next(unused, rivals[-1])]()
        self.use(replace(self.experiment, learners=(*learners, added)))

    def remove_learner(self, slot: int) -> None:
        learners = self.experiment.learners
        self.use(replace(self.experiment, learners=learners[:slot] + learners[slot + 1 :]))

    def use_corpus(self, corpus: Corpus) -> None:
        """The one that it replaces can be brought back."""
        self.corpora = [corpus, *(each for each in self.corpora if each != corpus)][:MOST_CORPORA]

    def use_texts(
        self, settings: WordsSettings, texts: Corpus | str, is_correction: bool = False
    ) -> WordsSettings:
        """Turn to own texts, or to a corpus by its name. Each has its own `Handling`."""
        if settings.corpus == "own" and self.corpora:
            preparation = self.experiment.preparation
            present = Handling(settings.tokens, preparation.hold_out, preparation.split)
            self.corpora[0] = replace(self.corpora[0], left_with=present)
        if isinstance(texts, Corpus):
            known = self.corpora[:1] if is_correction else [c for c in self.corpora if c == texts]
            self.use_corpus(replace(texts, left_with=known[0].left_with) if known else texts)
        name, handling = "own" if isinstance(texts, Corpus) else texts, Handling()
        if name == "own" and self.corpora:
            own = self.corpora[0]
            is_split = not own.held_out and len(own) >= ENOUGH_TO_SPLIT
            handling = own.left_with or Handling(hold_out=USUAL_SHARE * is_split)
        self.set_value("hold_out", handling.hold_out)
        self.set_value("split", handling.split)
        return settings.replace(corpus=name, tokens=handling.tokens)

    def choose_source(self, key: str) -> None:
        """Each source keeps its own preparation: what untangles XOR would warp two blobs."""
        present, source = self.experiment.source, SOURCES[key]()
        # Nobody chose the first cloud's few points, and moons or rings need more.
        unseen = Experiment(
            source=source if present == FIRST_RUN.source else source.following(present)
        )
        data = self.left.get(key, unseen)
        self.use(replace(self.experiment, source=data.source, preparation=data.preparation))

    def draw(self, shown: Points) -> None:
        """The points on screen were edited, and are now these."""
        present = self.experiment
        if self.earlier and looks_like(self.earlier[0].points, shown):  # the plane's own Undo
            back = self.earlier[0]
            self.use(replace(present, source=back.source, preparation=back.preparation))
            return
        if present.preparation.resample:  # its copies are about to become points in their own right
            self.set_aside(present)
        self.edit(redrawn(present, shown))

    @property
    def table(self) -> TypedTable:
        points = own_points(self.experiment)
        typed = (table for table in self.tables if table.points == points)
        return next(typed, None) or TypedTable.of(points)

    def type_rows(self, rows: list[Row]) -> None:
        """The rows are kept even where they cannot be read, so that they can be mended."""
        table = self.table.retyped(rows, keeps_classes(self.experiment))
        if table.points != own_points(self.experiment):
            self.edit(self.experiment.with_source(Own(points=table.points)))
        held = set(map(own_points, self.experiments)) - {table.points}
        self.tables = [table, *(other for other in self.tables if other.points in held)]

    def look_at(self, name: str, experiment: Experiment) -> None:
        self.come_back()
        self.visit, self.experiment = Visit(name, experiment, self.experiment), experiment

    def come_back(self) -> None:
        self.adopted = None
        if self.visit:
            self.set_aside(self.experiment)
            self.experiment, self.visit = self.visit.own, None

    def is_borrowed(self, experiment: Experiment) -> bool:
        return self.visit is not None and experiment.source == self.visit.opening.source

    def is_own_work(self, experiment: Experiment) -> bool:
        return has_work(experiment) and not self.is_borrowed(experiment)

    def set_aside(self, experiment: Experiment) -> None:
        if self.is_own_work(experiment):
            others = [each for each in self.earlier if not same_data(each, experiment)]
            earlier = [experiment, *others][:MOST_EARLIER]
            room = np.cumsum([bulk(own_points(each)) for each in earlier]) <= MOST_EARLIER_POINTS
            self.earlier = earlier[: room.sum()]

    def keep_unless_held(self, experiment: Experiment) -> None:
        """After going back in the browser, which takes work away by edits too small to notice."""
        rows, flips = rows_of(experiment), {*experiment.preparation.flip}
        if not any(
            rows <= rows_of(each) and flips <= {*each.preparation.flip} for each in self.experiments
        ):
            self.set_aside(experiment)

    @property
    def retrievable(self) -> list[Experiment]:
        """What was replaced, and flips that wait on other data. Own points wait in plain sight."""
        flipped = [each for each in self.left.values() if each.preparation.flip]
        return flipped[::-1] + self.earlier

    def bring_back(self, experiment: Experiment) -> None:
        """One of `retrievable`. What it replaces takes its place there."""
        self.come_back()
        self.use(experiment)


def own_points(experiment: Experiment) -> Points:
    return experiment.source.points if isinstance(experiment.source, Own) else NO_POINTS


def bulk(points: Points) -> int:
    """The room that they take, counted in points of the plane."""
    return max(len(points), points.X.size // 3)


def keeps_classes(experiment: Experiment) -> bool:
    return any(learner.is_multiclass for learner in experiment.learners)


def has_work(experiment: Experiment) -> bool:
    return bool(len(own_points(experiment)) or experiment.preparation.flip)


def same_data(first: Experiment, second: Experiment) -> bool:
    return first.source == second.source and first.preparation.flip == second.preparation.flip


def looks_like(first: Points, second: Points) -> bool:
    return np.array_equal(first.X, second.X) and np.array_equal(first.y, second.y)


def rows_of(experiment: Experiment) -> set[tuple[object, ...]]:
    """A row is still the same beside a new class, or with a new feature that is 0."""
    points = own_points(experiment)
    names = [name or sign for name, sign in zip(points.classes, cycle(("-1", "1")))]
    names = ["0" if name == "-1" else name for name in names]  # as a drawn third class renames it
    rows = set()
    for x, k in zip(points.X.tolist(), points.class_numbers.tolist(), strict=True):
        while x and x[-1] == 0:
            x.pop()
        rows.add((names[int(k)], *x))
    return rows


def loses_work(old: Experiment, new: Experiment) -> bool:
    """Whether more goes than in one small edit: a point moved or deleted, or a flip taken back."""
    lost_flips = {*old.preparation.flip} - {*new.preparation.flip}
    if len(lost_flips) > 1 or (lost_flips and old.with_value("flip", new.preparation.flip) != new):
        return True
    if own_points(old) == own_points(new):
        return False
    before, after = rows_of(old), rows_of(new)
    lost, gained = len(before - after), len(after - before)
    is_narrower = len(own_points(new)) > 0 and own_points(new).dimension < own_points(old).dimension
    return lost > 1 or (lost == 1 and (gained > 1 or is_narrower))
