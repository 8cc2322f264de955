"""What the pictures of why a learner works need, beside its trace."""

import numpy as np

from learners import Learner, Trace
from learners.kernels import Kernel
from marginlab.analysis.stream import WINDOW, best_fixed_line, recent_mistakes, stream_steps
from marginlab.analysis.sweep import steps_after
from marginlab.data.clouds import Cloud, Drift
from marginlab.data.lifts import LIFTS
from marginlab.experiment import Experiment
from marginlab.shows.types import Projecting, Run, RunLift
from marginlab.text import Catalogue


def projecting(learner: Learner) -> Projecting | None:
    """A subclass with no key may have any rule. The only parameter, if any, softens the step."""
    if not (learner.step_is_projection and learner.own_key()):
        return None
    setting = next(iter(learner.values.values()), 0.0)
    return {"rule": learner.key, "size": learner.hinge_step, "setting": setting}


def lift_of(experiment: Experiment, axes: tuple[str, ...]) -> RunLift | None:
    """The plane that the points rose from."""
    name, units = experiment.preparation.features, experiment.points.units
    if len(axes) != 2 or experiment.points.dimension == 2:
        return None
    flat, shift = experiment.flat.points, None
    terms = LIFTS[name].terms if name in LIFTS else np.eye(experiment.points.dimension)
    if name not in LIFTS and units:  # Monomials are standardised after they are made.
        terms, shift = terms / units.spread, -units.mean / units.spread
    is_split = flat.held_out and not isinstance(experiment.source, Cloud)
    unseen = flat.held_out.X if flat.held_out and is_split else None
    return RunLift(name=name, terms=terms, shift=shift, X=flat.X, unseen=unseen, axes=axes)


def kernel_lift(trace: Trace, axes: tuple[str, ...]) -> RunLift | None:
    """(γx·z)² is an inner product in three dimensions. No other curved kernel is."""
    kernel = trace.kernel
    if len(axes) != 2 or not kernel or kernel != Kernel("poly", kernel.gamma, 2, 0):
        return None
    terms = kernel.gamma * LIFTS["cone"].terms
    return RunLift(name="kernel", terms=terms, shift=None, X=trace.X, unseen=None, axes=axes)


def add_stream(run: Run, experiment: Experiment, trace: Trace, text: Catalogue) -> None:
    source, points, steps = experiment.source, experiment.points, run["curveSteps"]
    if not isinstance(source, Drift):
        return
    if not trace.learner.is_online:
        seen = stream_steps(trace, len(points))
        curves = points.measure(trace, steps_after(trace, seen), seen)
        run["besideStream"] = {"curveSteps": seen, "curves": curves.series}
        return
    is_as_drawn = np.array_equal(points.X, source.clean_points().X)
    truth, line = source.boundaries() if is_as_drawn else None, best_fixed_line(points)
    wrong = run["wrongBefore"]
    run["stream"] = {"truth": truth, "hindsight": line, "window": WINDOW}
    if trace.status not in ("diverged", "collapsed"):
        run["status"], run["ending"] = "pass_limit", text("status.stream", wrong=int(wrong.sum()))
    run["curves"]["recent"] = recent_mistakes(wrong)[steps]
    if line is not None:
        wrong = points.y * (points.X @ line[:-1] + line[-1]) < 0
        run["curves"]["hindsight"] = recent_mistakes(wrong)[steps]
