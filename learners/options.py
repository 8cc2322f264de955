"""How the samples are presented to a learner, and how large a run may be."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

MAX_POINTS = 20_000
MAX_KERNEL_POINTS = 2_000
MAX_STEPS = 200_000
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

    def orders(self, n: int) -> Iterator[list[int]]:
        """The rows to visit in each pass."""
        random = np.random.RandomState(self.seed)  # NumPy keeps this stream fixed across releases
        for _ in range(self.passes or max(1, self.max_steps // n)):
            yield random.permutation(n).tolist() if self.shuffle else list(range(n))
