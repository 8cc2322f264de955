"""How much an edit does to a user's points."""

from itertools import cycle

from marginlab.data.own import NO_POINTS, Own
from marginlab.data.points import Points
from marginlab.experiment import Experiment


def own_points(experiment: Experiment) -> Points:
    return experiment.source.points if isinstance(experiment.source, Own) else NO_POINTS


def keeps_classes(experiment: Experiment) -> bool:
    return any(learner.is_multiclass for learner in experiment.learners)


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


def has_most_points_of(edited: Experiment, original: Experiment) -> bool:
    return 2 * len(rows_of(original) & rows_of(edited)) >= len(rows_of(original))


def loses_work(old: Experiment, new: Experiment) -> bool:
    """Whether more goes than in one small edit, in which a point is moved or deleted."""
    before, after = rows_of(old), rows_of(new)
    lost, gained = len(before - after), len(after - before)
    is_narrower = len(own_points(new)) > 0 and own_points(new).dimension < own_points(old).dimension
    is_unsplit = bool(own_points(old).held_out and not own_points(new).held_out)
    return lost > 1 or is_unsplit or (lost == 1 and (gained > 1 or is_narrower))
