"""How good a run on words is at some of its steps, over the whole corpus."""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice

import numpy as np

from learners import Curves
from learners.geometry import Floats, settle
from learners.sparse_trace import Counts
from marginlab.words.training import TextTrace

WORK = 30_000_000  # words scored, over all the steps that are measured
FEWEST_STEPS, MOST_STEPS = 30, 1_000
BLOCK = 100_000  # weights and scores that are handled at once


def scorer(counts: Counts) -> Callable[[Floats], Floats]:
    """As `counts.scores`, for a row of weights at each of many steps."""
    from scipy.sparse import csr_array  # slow to load

    shape = (len(counts), counts.dimension)
    matrix = csr_array((counts.values, counts.features, counts.starts), shape)

    def sums(W: Floats) -> Floats:
        return np.asarray((matrix @ W[:, :-1].T).T + W[:, -1:])

    return lambda W: settle(sums(W), sums(np.abs(W)))


def measure_words(trace: TextTrace, held_out: tuple[Counts, Floats] | None = None) -> Curves:
    """`objective`, `error` and `held_out` mean what they do for points."""
    counts, loss, options = trace.counts, trace.learner.loss, trace.options
    size = len(counts.features) + counts.dimension + (len(held_out[0].features) if held_out else 0)
    most = int(np.clip(WORK // (1 + size), FEWEST_STEPS, MOST_STEPS))
    steps = np.arange(trace.steps + 1)
    if trace.steps > most:  # the first steps change the model most, so they get more
        steps = np.unique((np.linspace(0, 1, most) ** 1.5 * trace.steps).round().astype(np.int64))
    scores_of, spreads_of = scorer(counts), scorer(replace(counts, values=counts.values**2))
    unseen = (scorer(held_out[0]), held_out[1]) if held_out else None

    def error(scores: Floats, y: Floats) -> Floats:
        return np.asarray((options.says_positive(scores) != (y > 0)).mean(axis=1))

    parts, states = [], trace.replay(steps)
    while block := [*islice(states, 1 + BLOCK // (1 + counts.dimension + len(counts)))]:
        W, variances = (np.array(each) for each in zip(*block, strict=True))
        scores, spreads = scores_of(W), None
        part = {"error": error(scores, trace.y)}
        if unseen:
            part["held_out"] = error(unseen[0](W), unseen[1])
        if trace.variances is not None and trace.learner.band.power:
            variances[:, -1] *= options.moves_bias
            spreads = spreads_of(variances)
        losses = loss.of_samples(trace.y * scores, trace.targets(trace.y, spreads))
        W[:, -1] *= options.learn_bias
        parts.append({"objective": losses.mean(axis=1) + loss.penalty(W)} | part)
    return Curves(steps, {name: np.concatenate([p[name] for p in parts]) for name in parts[0]})
