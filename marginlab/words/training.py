"""`train_texts`: check the input, count the words, and run a learner on them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike

from learners import Choice, InputError, Learner
from learners.geometry import Floats
from learners.options import Options
from learners.params import Configurable
from learners.sparse import obstacle, refusal, train_sparse
from learners.sparse_trace import Counts, SparseTrace
from learners.training import Schedule, checked_samples, checked_start, numbers
from marginlab.data.corpus import MAX_TEXTS
from marginlab.words.tokens import TOKENS, counted

MAX_LETTERS = 25_000_000
MAX_TEXT_STEPS = 2_000_000
MAX_SEEN_WORDS = 50_000_000  # the distinct words of each step's text, summed over the steps


class Cutting(Configurable):
    tokens = Choice("words", tuple(TOKENS))


@dataclass(frozen=True, eq=False, repr=False)
class TextTrace(SparseTrace):
    texts: list[str] = field(default_factory=list)
    tokens: str = "words"
    vocabulary: dict[str, int] = field(default_factory=dict)  # in the order of their first use

    def scores(self, texts: Iterable[str] | str, step: int = -1) -> Floats:
        """Of the model after `step` steps; by default, of the final one. Unknown words count 0."""
        listed = checked_texts([texts] if isinstance(texts, str) else texts)
        counts, _ = counted(listed, self.tokens, self.vocabulary)
        return counts.scores(self.state_at(step)[0])

    def predict(self, texts: Iterable[str] | str, step: int = -1) -> Floats:
        """±1, with a score of 0 decided by the run's `tie`."""
        return self.options.predicted(self.scores(texts, step))

    def word_weights(self, step: int = -1) -> dict[str, float]:
        """Of every word of the training texts. The bias is apart."""
        return dict(zip(self.vocabulary, self.state_at(step)[0].tolist(), strict=False))

    def word_variances(self, step: int = -1) -> dict[str, float]:
        """How unsure a Gaussian learner is of each weight; empty for other learners."""
        variances = self.state_at(step)[1]
        listed = [] if variances is None else variances.tolist()
        return dict(zip(self.vocabulary, listed, strict=False))

    def bias(self, step: int = -1) -> float:
        return float(self.state_at(step)[0][-1])


def train_texts(
    learner: Learner,
    texts: Iterable[str],
    y: ArrayLike,
    *,
    tokens: str = "words",
    passes: int | None = 1,
    shuffle: bool = False,
    seed: int = 0,
    bias: bool = True,
    initial: Mapping[str, float] | ArrayLike | None = None,
    tie: str = "positive",
    max_steps: int = MAX_TEXT_STEPS,
    explain: bool = False,
    learn_bias: bool = True,
) -> TextTrace:
    """As `train`, on the counts of each text's words. The labels are ±1.

    `tokens` is "words" (in lower case, split at anything but letters, digits and apostrophes),
    "spaces" (as written) or "characters" (pairs, for Japanese). `initial` maps words to their
    starting weights, with "" for the bias; or it lists them in the order of first use, bias last.

    >>> from learners import LEARNERS
    >>> run = train_texts(LEARNERS["perceptron"](), ["free lunch", "Free cash"], [-1, 1])
    >>> run.word_weights(), run.scores(["cash or cheque"]).tolist()
    ({'free': 0.0, 'lunch': -1.0, 'cash': 1.0}, [1.0])
    """
    if not isinstance(learner, Learner):
        raise InputError(f"learner must be an instance, such as PA(), not {learner!r}")
    if reason := obstacle(learner):
        raise refusal(learner, reason)
    if type(max_steps) is not int or not 1 <= max_steps <= MAX_TEXT_STEPS:
        raise InputError(f"max_steps must be a whole number from 1 to {MAX_TEXT_STEPS:,}")
    listed, tokens = checked_texts(texts), Cutting(tokens=tokens).tokens
    if not listed:
        raise InputError("there are no texts; at least one is needed", "no_texts")
    if np.shape(numbers("the labels y (−1 or +1)", y)) != (len(listed),):
        raise InputError(f"y must have one label for each of the {len(listed):,} texts")
    _, labels = checked_samples(np.zeros((len(listed), 1)), y)
    given = {"shuffle": shuffle, "seed": seed, "bias": bias, "learn_bias": learn_bias, "tie": tie}
    plain = Schedule(passes=1 if passes is None else passes, **given)
    check_steps(len(listed), plain.passes, max_steps)

    counts, vocabulary = counted(listed, tokens)
    most = most_steps(counts, max_steps)
    check_steps(len(listed), plain.passes, most)
    start = checked_start(learner, listed_start(initial, vocabulary), plain.bias, len(vocabulary))
    options = replace(
        Options(**plain.values, initial=start), passes=passes and plain.passes, max_steps=most
    )
    trace = train_sparse(learner, counts, labels, options, explain)
    return TextTrace(**vars(trace), texts=listed, tokens=tokens, vocabulary=vocabulary)


def checked_texts(texts: Iterable[str]) -> list[str]:
    if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
        raise InputError(f"texts must be a list of strings, not one {type(texts).__name__}")
    listed = [text for text, _ in zip(texts, range(MAX_TEXTS + 1), strict=False)]
    if len(listed) > MAX_TEXTS:
        raise InputError(f"there are more texts than the limit of {MAX_TEXTS:,}")
    for row, text in enumerate(listed):
        if not isinstance(text, str):
            raise InputError(f"texts must be strings, but row {row} holds {text!r:.40}")
    if sum(map(len, listed)) > MAX_LETTERS:
        raise InputError(f"the texts are past the limit of {MAX_LETTERS:,} characters in all")
    return listed


def most_steps(counts: Counts, limit: int, seen_words: int = MAX_SEEN_WORDS) -> int:
    """The limit on steps, or less where the texts are long."""
    return min(limit, seen_words * len(counts) // max(1, len(counts.features)))


def check_steps(texts: int, passes: int, limit: int) -> None:
    if texts * passes > limit:
        raise InputError(
            f"{texts:,} texts × {passes:,} passes are past the limit of {limit:,} steps; "
            f"{'lower passes' if texts <= limit else 'use fewer texts'}",
            "too_many_text_steps",
            count=texts * passes,
            limit=limit,
        )


def listed_start(
    initial: Mapping[str, float] | ArrayLike | None, vocabulary: Mapping[str, int]
) -> ArrayLike | None:
    if not isinstance(initial, Mapping):
        return initial
    for word in initial.keys() - {*vocabulary, ""}:
        raise InputError(f"initial names {word!r:.40}, which is in none of the texts")
    return [initial.get(word, 0.0) for word in (*vocabulary, "")]
