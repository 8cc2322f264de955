"""One frozen, validated description of a run, or of several learners' runs on the same samples."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any

from learners import LEARNERS, InputError, Learner, Trace, train
from learners.options import MAX_STEPS
from learners.params import Configurable, Param, Quantity
from learners.training import check_size
from marginlab.cache import cached
from marginlab.data.clouds import Blobs
from marginlab.data.lifts import LIFTS
from marginlab.data.points import DataError, Points, Source
from marginlab.data.preparation import Preparation
from marginlab.data.reading.notes import listed
from marginlab.experiment.training import Convention
from marginlab.experiment.training import Training as Training

MAX_LEARNERS = 4
# Of a run that waits for a clean pass, which may never come: as many as in the plane.
MAX_OPEN_WEIGHTS = 3 * MAX_STEPS
MAX_OPEN_PASSES = 5_000  # of a descent, which only nears its optimum
ONCE_IN_ORDER = {"passes": 1, "until_clean": False, "shuffle": False}
# A change of one of these puts other points in the rows.
REDRAWING = (
    *("n", "balance", "seed", "classes", "positive", "negative", "all_classes", "points"),
    *("resample", "subsample", "pair", "hold_out", "split", "train_size"),
)


@dataclass(frozen=True)
class Experiment:
    """
    >>> Experiment().with_value("n", 10).with_value("passes", 2).run().steps
    20
    """

    learners: tuple[Learner, ...] = field(default_factory=lambda: (LEARNERS["perceptron"](),))
    source: Source = field(default_factory=Blobs)
    preparation: Preparation = field(default_factory=Preparation)
    training: Training = field(default_factory=Training)

    def __post_init__(self) -> None:
        if not 1 <= len(self.learners) <= MAX_LEARNERS:
            raise InputError(f"an experiment has 1 to {MAX_LEARNERS} learners")

    @property
    def learner(self) -> Learner:
        return self.learners[0]

    @property
    def points(self) -> Points:
        points = prepared_points(self.source, self.preparation)
        if not self.learner.is_multiclass:
            return points
        # An exercise may give weights for three classes, and a point of only one.
        if names := self.training.class_names:
            return points.with_classes(names) or points
        rows = len(self.training.initial)
        return points.numbered(rows) if rows > len(points.classes) else points

    @property
    def is_built_in(self) -> bool:
        """Whether none of the learners is a user's own class."""
        return all(learner.is_built_in for learner in self.learners)

    @property
    def flat(self) -> Experiment:
        """With the plane that any lifted or polynomial features come from."""
        if self.preparation.is_polynomial and self.points.units:  # which is standardised after
            is_plane = (
                self.points.dimension != prepared_points(self.source, Preparation()).dimension
            )
            return self.with_values(features="raw", standardise=not is_plane)
        is_raised = self.preparation.features in LIFTS or self.preparation.is_polynomial
        return self.with_value("features", "raw") if is_raised else self

    @property
    def schedule(self) -> Training:
        """The training as it is carried out: a stream comes once, in order."""
        return self.training.replace(**ONCE_IN_ORDER) if self.source.is_stream else self.training

    def training_params(self, learners: int = MAX_LEARNERS) -> list[Param[Any]]:
        """The training's settings that make a difference to the first so many learners."""
        params = self.schedule.params_for(self.learners[:learners], self.points.dimension)
        fixed = ONCE_IN_ORDER if self.source.is_stream else {}
        return [param for param in params if param.name not in fixed]

    @property
    def convention(self) -> Convention:
        return self.training.convention(self.learner)

    @property
    def trained(self) -> Learner:
        """The first learner as `train` gets it."""
        return self.convention.trained(self.learner)

    @property
    def options(self) -> dict[str, Any]:
        """The keywords with which `train` runs the first learner."""
        points, names = self.points, self.training.class_names
        if self.learner.is_multiclass and names and points.classes != names:
            given, found = listed(names), listed(points.present_classes.values())
            message = f"the starting weights are for {given}, but the points' classes are {found}"
            raise DataError(message, "start_classes", given=given, found=found)
        return self.schedule.options(self.learner, points.dimension, len(points.classes))

    @property
    def shape(self) -> tuple[int, int]:
        """The number of features, and of the first learner's rows of weights."""
        points = self.points
        return points.dimension, len(points.classes) if self.learner.is_multiclass else 1

    @property
    def most_steps(self) -> int:
        """How many steps of the first learner are recorded on these points, at the most."""
        dimension, rows = self.shape
        most = self.learner.most_steps(dimension, rows)
        if not self.schedule.until_clean or self.learner.is_solver:
            return most
        if self.learner.descends:
            return min(most, MAX_OPEN_PASSES * self.pass_cost)
        return min(most, max(len(self.points), MAX_OPEN_WEIGHTS // (rows * (dimension + 1))))

    @property
    def flipped(self) -> list[int]:
        """The rows, counted from 1, whose labels are flipped."""
        return [row for row in self.preparation.flip if row <= len(self.points)]

    @property
    def has_bias(self) -> bool:
        """SMO always has one, whatever the training says."""
        return self.training.bias or self.learner.is_solver

    def only(self, slot: int) -> Experiment:
        """The same experiment with just one of its learners."""
        return replace(self, learners=(self.learners[slot],))

    def each(self) -> list[Experiment]:
        return [self.only(slot) for slot in range(len(self.learners))]

    def with_learner(self, learner: Learner, slot: int = 0) -> Experiment:
        return replace(self, learners=(*self.learners[:slot], learner, *self.learners[slot + 1 :]))

    def with_usual_passes(self, before: Learner) -> Experiment:
        """A descent needs many more passes than an online learner, unless the user has set them."""
        is_untouched = len(self.learners) == 1 and self.training.passes == before.usual_passes
        return self.with_value("passes", self.learner.usual_passes) if is_untouched else self

    def with_source(self, source: Source) -> Experiment:
        """Flipped rows are forgotten, as they belonged to the old points."""
        changed = replace(self, source=source, preparation=self.preparation.replace(flip=()))
        return changed.without_idle_pair()

    def with_classes_that_fit(self) -> Experiment:
        """Two classes that were picked for a binary learner lapse when none is left."""
        is_needed = not all(learner.is_multiclass for learner in self.learners)
        return self if is_needed or not self.preparation.pair else self.adjusted(pair=())

    def without_idle_pair(self) -> Experiment:
        """They also lapse when the points have no others, or lack one of them."""
        pair = self.preparation.pair
        is_idle = pair and len(self.source.load().classes) < max(3, *pair)
        return self.with_value("pair", ()) if is_idle else self

    def owner(self, name: str, slot: int = 0) -> Configurable:
        """The part of the experiment that has this parameter. Names never clash."""
        for part in (self.learners[slot], self.source, self.preparation, self.training):
            if name in part.params:
                return part
        raise InputError(f"this experiment has no parameter {name!r}")

    def value(self, name: str, slot: int = 0) -> Any:
        return getattr(self.owner(name, slot), name)

    def with_value(self, name: str, value: Any, slot: int = 0) -> Experiment:
        part, change = self.owner(name, slot), {name: value}
        if part is self.source:
            return replace(self, source=self.source.adjusted(name, value))
        if part is self.preparation:
            return replace(self, preparation=self.preparation.replace(**change))
        if part is self.training:
            return replace(self, training=self.training.replace(**change))
        return self.with_learner(self.learners[slot].replace(**change), slot)

    def with_values(self, **values: Any) -> Experiment:
        """The learner's values change together, as one may be valid only beside another."""
        own = {name: values.pop(name) for name in self.learner.params.keys() & values.keys()}
        experiment = self.with_learner(self.learner.replace(**own))
        for name, value in values.items():
            experiment = experiment.with_value(name, value)
        return experiment

    def adjusted(self, slot: int = 0, /, **values: Any) -> Experiment:
        """As a user's change: flips lapse if it puts other points in their rows."""
        changed = self.only(slot).with_values(**values)
        if any(values[name] != self.value(name) for name in values.keys() & REDRAWING):
            changed = changed.with_value("flip", ()).without_idle_pair()
        return replace(changed, learners=self.learners).with_learner(changed.learner, slot)

    @property
    def pass_cost(self) -> int:
        return self.learner.pass_cost(len(self.points))

    @property
    def least_steps(self) -> int:
        """The steps of one online run, as far as they are known before it."""
        return self.pass_cost * (1 if self.schedule.until_clean else self.schedule.passes)

    def check_classes(self) -> None:
        """A learner for two classes cannot guess which two of many are meant."""
        count = len(self.points.classes)
        for learner in self.learners:
            if count > 2 and not learner.is_multiclass:
                raise InputError(
                    f"{learner.key} tells two classes apart, and these points have {count}; "
                    "choose two, as in pair=1.3, or a multi-class learner",
                    "which_classes",
                    count=count,
                )

    def check_size(self, runs: int = 1, most: int = MAX_STEPS) -> None:
        """Refuse at once if `runs` runs of this size are past the limits, or have no points."""
        if not len(self.points):
            raise InputError("there are no points; at least one is needed", "no_points")
        passes = 1 if self.schedule.until_clean else self.schedule.passes
        self.check_classes()
        for single in self.each():
            limit = min(most, single.most_steps // runs)
            check_size(single.learner, len(self.points), passes, limit, *single.shape)

    def run(self, *, explain: bool = False, max_steps: int = MAX_STEPS) -> Trace:
        """Train the first learner."""
        self.only(0).check_classes()
        X, y = self.points.X, self.points.labels_for(self.learner)
        most = min(max_steps, self.most_steps)
        return train(self.trained, X, y, explain=explain, max_steps=most, **self.options)


def numeric_params(experiment: Experiment) -> dict[str, Quantity[Any]]:
    parts = [experiment.learner, experiment.source]
    params = [param for part in parts for param in part.active_params]
    params += experiment.training_params(1)
    if experiment.preparation.features == "powers" and experiment.flat.points.dimension == 2:
        params.append(Preparation.power)
    if not experiment.source.is_stream:
        params.append(Preparation.train_size)
    return {param.name: param for param in params if isinstance(param, Quantity)}


@cached
def prepared_points(source: Source, preparation: Preparation) -> Points:
    return preparation.apply(source.load())
