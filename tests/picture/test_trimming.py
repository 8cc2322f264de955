"""A trimmed run shows the same arithmetic, by the player's own script."""

import gzip

import numpy as np
import pytest

from learners import LEARNERS, MULTICLASS
from marginlab.export.subject import linked_subject
from marginlab.figures.engine import evaluate
from marginlab.player import trimming
from marginlab.player.packing import pack
from marginlab.player.pooling import pooled
from marginlab.player.trimming import rounded, trimmed

CHANGED_STEPS = """Array.from({ length: show.exact.steps }, (_, t) => t).filter((t) => {
  const written = (run) => JSON.stringify(load("core/workings.js").workedRows(run, t));
  return written(show.exact) !== written(show.trimmed);
})"""


@pytest.fixture(autouse=True)
def every_run(monkeypatch):
    monkeypatch.setattr(trimming, "LEAST_STEPS", 0)


@pytest.mark.parametrize(
    "link",
    [
        *(f"algo={key}&data=overlap&n=60" for key in LEARNERS),
        *(f"algo={key}&data=iris&all_classes=1&passes=1" for key in MULTICLASS),
        "algo=arow&data=breast_cancer&passes=1",  # numbers from 1e-9 to 1e5
        "algo=scw2&data=wine&all_features=1&passes=1",
        "algo=pa1&C=0.3&n=6&passes=60",  # m creeps up to 1
        "algo=perceptron&labels=zero_one&bias_form=threshold&eta=0.123456",
    ],
)
def test_every_step_reads_the_same(link):
    assert_reads_the_same(linked_subject(link).show())


@pytest.mark.parametrize("key", ["pa1", "svm", "arow", "averaged"])
def test_so_does_every_text(key):
    assert_reads_the_same(linked_subject(f"/words?algo={key}&passes=1").show())


def assert_reads_the_same(show):
    before, [exact], [short] = pack(show), show["runs"], trimmed(show)["runs"]
    assert evaluate({"exact": exact, "trimmed": short}, CHANGED_STEPS) == []
    assert short["weights"] is exact["weights"] and pack(show) == before
    if exact["factors"] is not None:
        tolerance = 0 if exact["band"]["power"] else 1e-6
        np.testing.assert_allclose(short["factors"], exact["factors"], rtol=tolerance)


def test_awkward_numbers_read_the_same():
    edges = [0.0, np.nan, np.inf, 5e-324, 1e300, 0.03125, 1.0625, 9.99996e-5, 9999.7, 12345.6]
    noise = np.random.default_rng(0).lognormal(sigma=12, size=2000)
    exact = np.concatenate([edges, noise, -noise])
    for digits in (3, 4):
        write = f"Array.from(show.numbers, (x) => load('core/format.js').number(x, {digits}))"
        short = rounded(exact, digits)
        assert evaluate({"numbers": short}, write) == evaluate({"numbers": exact}, write)
        assert (short != exact).mean() > 0.5


def test_arow_shrinks_by_a_third():
    show = linked_subject("algo=arow&data=overlap&n=1000&passes=6").show()
    short, exact = (len(gzip.compress(pooled(pack(each)))) for each in (trimmed(show), show))
    assert short < 0.67 * exact
