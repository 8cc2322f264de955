"""How good a run on words is at some of its steps, over the whole corpus."""

from dataclasses import replace

import numpy as np

from learners import Curves
from learners.geometry import Floats
from learners.sparse_trace import Counts
from marginlab.words.training import TextTrace

WORK = 30_000_000  # words scored, over all the steps that are measured
FEWEST_STEPS, MOST_STEPS = 30, 1_000


def measure_words(trace: TextTrace, held_out: tuple[Counts, Floats] | None = None) -> Curves:
    """`objective`, `error` and `held_out` mean what they do for points."""
    counts, loss = trace.counts, trace.learner.loss
    size = len(counts.features) + counts.dimension + (len(held_out[0].features) if held_out else 0)
    most = int(np.clip(WORK // (1 + size), FEWEST_STEPS, MOST_STEPS))
    steps = np.arange(trace.steps + 1)
    if trace.steps > most:  # the first steps change the model most, so they get more
        steps = np.unique((np.linspace(0, 1, most) ** 1.5 * trace.steps).round().astype(np.int64))
    squares = replace(counts, values=counts.values**2)

    def error(scores: Floats, y: Floats) -> float:
        return np.count_nonzero(trace.options.says_positive(scores) != (y > 0)) / len(y)

    rows = []
    for w, variances in trace.replay(steps):
        scores, spreads = counts.scores(w), None
        if variances is not None and trace.learner.band.power:
            spreads = squares.scores(
                np.append(variances[:-1], variances[-1] * trace.options.moves_bias)
            )
        losses = loss.of_samples(trace.y * scores, trace.targets(trace.y, spreads))
        learnt = np.append(w[:-1], w[-1] * trace.options.learn_bias)
        row = {"objective": losses.mean() + loss.penalty(learnt), "error": error(scores, trace.y)}
        rows.append(
            row | ({"held_out": error(held_out[0].scores(w), held_out[1])} if held_out else {})
        )
    return Curves(steps, {name: np.array([row[name] for row in rows]) for name in rows[0]})
