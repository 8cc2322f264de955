"""Small seeded data sets, and the textbook cases, that many tests share."""

import json
from pathlib import Path

import numpy as np

ROOT = Path(__file__).parents[1]
EXERCISES = json.loads((ROOT / "tests" / "fixtures" / "exercises.json").read_text())


def two_clouds(n=60, apart=1.0, seed=0):
    """Real-valued, so free of ties; the first label is −1, where all tie rules agree."""
    random = np.random.RandomState(seed)
    y = random.choice([-1, 1], n)
    y[:2] = [-1, 1][:n]
    return random.randn(n, 2) * 0.7 + apart * y[:, None] * [0.8, 0.6] + [0.3, -0.2], y


def with_one(X):
    return np.column_stack([X, np.ones(len(X))])
