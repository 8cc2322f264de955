"""What a run costs, known before it is made, and how runs share a limit.

The unit is one step of a linear learner. A kernel's steps are dearer, and it pays for its matrix
before the first of them, so counting steps alone would let a study of SMO run for minutes.
"""

from learners import Learner, Trace
from marginlab.data.clouds import HELD_OUT
from marginlab.experiment import Experiment

MAX_WORK = 1_000_000  # of one request, over all its runs
NEWTON_PASSES = 50  # It stops by itself, and nearly always well before this.
KERNEL_VALUES_PER_STEP = 200
# A curved model scores a stream's held-out points afresh at each step that is measured.
MOST_STREAM_SCORES = 30_000_000


def setup_work(single: Experiment) -> int:
    """The kernel between the points, and between them and the points that judge the run."""
    n = len(single.points)
    width = max(1, single.points.dimension // 2)
    return n * (n + HELD_OUT) * width // KERNEL_VALUES_PER_STEP if single.learner.is_kernel else 0


def curve_work(single: Experiment) -> int:
    """A kernel's curves cost about twice as much again as its matrix, and more on a stream."""
    is_dear = single.source.is_stream and not single.learner.is_line
    scores = min(MOST_STREAM_SCORES, len(single.points) ** 2 * HELD_OUT) * is_dear
    return 2 * setup_work(single) + scores // (2 * KERNEL_VALUES_PER_STEP)


def step_work(single: Experiment) -> float:
    if single.learner.descends:  # of a hundred points' share of a pass
        return 3 + (single.points.dimension**2 / 50 if single.learner.descends == "newton" else 0)
    if single.learner.is_solver or single.learner.predicts_with in ("pocket", "votes"):
        return 4 + len(single.points) / 500
    if single.learner.is_gaussian or single.learner.is_multiclass:
        return 3
    return 2 if single.learner.is_kernel else 1


def work(single: Experiment, steps: int) -> int:
    return setup_work(single) + round(steps * step_work(single))


def is_open_ended(single: Experiment) -> bool:
    """Whether the run chooses its own length, so that a limit can cut it short."""
    return single.schedule.until_clean or single.learner.is_solver


def fewest_steps(single: Experiment) -> int:
    """A run of fixed length needs all its steps; any other, one pass."""
    passes = NEWTON_PASSES if single.learner.descends == "newton" else 1
    return passes * single.pass_cost if is_open_ended(single) else single.least_steps


def job_size(single: Experiment, *_: object) -> int | None:
    """For `workers.shared_out`. No worker has a user's own class."""
    return work(single, fewest_steps(single)) if single.is_built_in else None


def step_limit(single: Experiment, runs: int) -> int:
    """Where a run stops if it is one of `runs` that are recorded for one picture."""
    affordable = int((MAX_WORK / runs - setup_work(single)) / step_work(single))
    return min(single.most_steps // runs, max(affordable, fewest_steps(single)))


def sharers(race: Experiment, learner: Learner) -> int:
    """How many runs of a race share a limit with this one; a flip doubles them.

    SMO is there as the finished answer, so the online learners take nothing from its share.
    """
    rivals = [other for other in race.learners if other.is_solver or not learner.is_solver]
    return len(rivals) * (2 if race.flipped and len(race.learners) > 1 else 1)


def was_cut_short(trace: Trace) -> bool:
    """Whether a limit ended the run, so that it would have gone on with a higher one."""
    if trace.status == "collapsed":  # which hides the other statuses
        return trace.options.passes is None and bool(trace.updated[-len(trace.y) :].any())
    return trace.status in ("step_limit", "iteration_cap")
