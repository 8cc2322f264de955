"""How the samples are presented to a learner, and how large a run may be."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from learners.geometry import Bools, Floats
from learners.progress import report

MAX_POINTS = 20_000
MAX_KERNEL_POINTS = 2_000
MAX_STEPS = 200_000
MAX_RECORDED = 2_000_000  # features × steps
MAX_CLASSES = 10
TIES = ("positive", "mistake", "negative")
MAX_MAGNITUDE = 1e15  # keeps a sixth-degree kernel, and its square, inside float64


@dataclass(frozen=True)
class Options:
    """The options of `train`, already checked."""

    passes: int | None
    shuffle: bool
    seed: int
    bias: bool
    initial: tuple[float, ...]
    tie: str
    max_steps: int
    learn_bias: bool = True

    @property
    def moves_bias(self) -> bool:
        return self.bias and self.learn_bias

    def says_positive(self, scores: Floats) -> Bools:
        return scores > 0 if self.tie == "negative" else scores >= 0

    def predicted(self, scores: Floats) -> Floats:
        return 2.0 * self.says_positive(scores) - 1

    def is_wrong(self, scores: Floats, y: Floats) -> Bools:
        """As a learner judges it, to whom a tie may be a mistake whatever it predicts."""
        return y * scores <= 0 if self.tie == "mistake" else self.says_positive(scores) != (y > 0)

    def orders(self, n: int) -> Iterator[list[int]]:
        """The rows to visit in each pass."""
        random = np.random.RandomState(self.seed)  # NumPy keeps this stream fixed across releases
        for done in range(self.passes or max(1, self.max_steps // n)):
            report(done * n, (self.passes or 0) * n)
            yield random.permutation(n).tolist() if self.shuffle else list(range(n))
