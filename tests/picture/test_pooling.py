"""What `pooling.py` shrinks, the player's own script restores bit for bit."""

import gzip

import numpy as np
import pytest

from learners import LEARNERS, MULTICLASS
from marginlab.export.subject import linked_subject
from marginlab.figures.engine import evaluate
from marginlab.player import pooling
from marginlab.player.packing import pack
from marginlab.player.pooling import pooled

IS_RESTORED = """(() => {
  const bytes = load("core/pooling.js").restored(load("core/payload.js").unpack(show.pooled));
  return bytes.length === show.packed.length && bytes.every((byte, k) => byte === show.packed[k]);
})()"""


def is_restored(value):
    packed = pack(value)
    both = {"packed": packed, "pooled": pooled(packed)}
    return evaluate({key: np.frombuffer(both[key], np.uint8) for key in both}, IS_RESTORED)


@pytest.fixture
def every_table(monkeypatch):
    monkeypatch.setattr(pooling, "LEAST_ROWS", 1)


@pytest.mark.parametrize(
    "link",
    [
        *(f"algo={key}&data=overlap&n=40" for key in LEARNERS),
        *(f"algo={key}&data=iris&all_classes=1" for key in MULTICLASS),
        "algo=arow&algo=cw&algo=pa1&n=30",
        "algo=pa1&vary=C&n=30",
    ],
)
def test_every_learners_show_comes_back(link, every_table):
    assert is_restored(linked_subject(link).show())


def test_any_bits_and_any_shape_come_back(every_table):
    odd = np.array([-0.0, 0.0, np.nan, -np.nan, np.inf, -np.inf, 5e-324, 1.0, -1.0, 1.0])
    noise = np.frombuffer(np.random.default_rng(0).bytes(8 * 600), "<f8")
    tables = [odd, odd.reshape(5, 2), noise.reshape(50, 3, 4), noise[::-1], np.zeros((4, 0))]
    assert is_restored({"tables": tables, "between": np.arange(3), "last": odd[:1]})


def test_a_small_show_is_left_alone():
    packed = pack(linked_subject("algo=arow&n=200&passes=10").show())
    assert pooled(packed) is packed


def test_a_long_run_shrinks_by_a_quarter():
    show = linked_subject("algo=arow&data=overlap&n=1000&passes=6").show()
    assert len(gzip.compress(pooled(pack(show)))) < 0.75 * len(gzip.compress(pack(show)))
    assert is_restored(show)
