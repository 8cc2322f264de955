"""How good a run on words is at some of its steps, over the whole corpus."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from learners import Curves
from learners.geometry import TIE, Floats, Ints, settle
from learners.sparse_trace import Counts
from marginlab.words.training import TextTrace

WORK = 30_000_000  # words scored, over all the steps that are measured
FEWEST_STEPS, MOST_STEPS = 30, 1_000
BLOCK = 100_000  # weights and scores that are handled at once


def scorer(counts: Counts) -> Callable[[Floats], Floats]:
    """As `counts.scores`, for a row of weights at each of many steps."""
    groups = [*padded_groups(counts)]

    def sums(W: Floats) -> Floats:
        by_word, totals = np.ascontiguousarray(W.T), np.zeros((len(counts), len(W)))
        for rows, features, values in groups:
            totals[rows] = (values[:, None] @ by_word.take(features, axis=0))[:, 0]
        return totals.T + W[:, -1:]

    most = counts.sums(counts.values) + 1  # of a score, if no weight is larger than 1

    def scores(W: Floats) -> Floats:
        found, sizes = sums(W), np.abs(W)
        # Ruling ties out is much quicker than settling every score.
        near = (found != 0) & (np.abs(found) <= TIE * sizes.max(axis=1, keepdims=True) * most)
        if (tied := near.any(axis=1)).any():
            found[tied] = settle(found[tied], sums(sizes[tied]))
        return found

    return scores


def padded_groups(counts: Counts) -> Iterator[tuple[Ints, Ints, Floats]]:
    """Rows of about one length, with their features and values padded to make two matrices."""
    lengths = np.diff(counts.starts)
    grades = np.ceil(2 * np.log2(lengths + 1))
    for grade in np.unique(grades[lengths > 0]):
        rows = np.flatnonzero(grades == grade)
        places = np.arange(lengths[rows].max())
        is_word = places < lengths[rows, None]
        entries = counts.starts[rows, None] + places * is_word
        yield rows, counts.features[entries], counts.values[entries] * is_word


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
    at_once = 1 + BLOCK // (1 + max(counts.dimension + len(counts), size // 20))
    while block := [*islice(states, at_once)]:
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
