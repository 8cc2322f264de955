"""Newton's method against scikit-learn's, and the frames of a dragged threshold."""

from timeit import repeat

import numpy as np
from playwright.sync_api import sync_playwright
from sklearn.linear_model import LogisticRegression

from benchmarks.playback import FRAMES, SECONDS, opened
from learners import LEARNERS, train
from tests.server import find_browser, serve

EVALUATED = "algo=logistic_newton&passes=50&data=overlap&n=2000&step=5&panel=evaluation"
BOX = ".ml-evaluation input"
SLIDING = f"(box => Object.assign(box, {{max: 6.05}}))(document.querySelector('{BOX}'))"


def newton() -> float:
    random = np.random.RandomState(0)
    X = random.normal(size=(20_000, 30))
    y = np.sign(X @ random.normal(size=30) + random.logistic(size=len(X)))
    learner = LEARNERS["logistic_newton"](alpha=1 / len(y), shrink_bias=False)
    library = LogisticRegression(solver="newton-cholesky", tol=1e-10)
    ours = min(repeat(lambda: train(learner, X, y, passes=50), number=1))
    return ours / min(repeat(lambda: library.fit(X, y), number=1))


def measure() -> dict[str, float]:
    figures = {"Newton on 20,000 × 30, against newton-cholesky (at most 2)": newton()}
    with serve() as (address, _), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser())
        page, _ = opened(browser, f"{address}?{EVALUATED}&counted=training", BOX)
        page.evaluate(SLIDING)
        frames = page.evaluate(FRAMES, [SECONDS, BOX, None, None])
    return figures | {"threshold on 2,000 points, frames a second (at least 55)": frames}
