"""Saved experiments and links. The fixtures stand for users' files: never edit them."""

import json
from math import inf

import numpy as np
import pytest

import marginlab
from learners import EVERY_LEARNER, LEARNERS, InputError
from learners.options import MAX_POINTS
from marginlab.data import SOURCES
from marginlab.data.own import Own
from marginlab.experiment import Experiment
from marginlab.experiment.saved import MAX_BYTES, from_json, to_json
from marginlab.export.subject import linked_subject
from marginlab.text import LANGUAGES, catalogue
from tests.samples import ROOT

FIRST_FILE = ROOT / "tests" / "fixtures" / "experiment-v1.json"
FIRST_LINKS = json.loads((ROOT / "tests" / "fixtures" / "links-v1.json").read_text())


def reopened(experiment):
    return from_json(to_json(experiment).encode())


@pytest.mark.parametrize("key", EVERY_LEARNER)
def test_every_learner_round_trips(key):
    experiment = marginlab.from_link(f"algo={key}&n=30&noise=0.1&flip=2.5&w1=0.1&tie=mistake")
    assert reopened(experiment) == experiment


@pytest.mark.parametrize("key", SOURCES)
def test_every_source_round_trips(key):
    experiment = Experiment(source=SOURCES[key]())
    assert reopened(experiment) == experiment


def test_the_most_own_points_round_trip_to_the_last_bit():
    random = np.random.RandomState(0)
    X = random.randn(MAX_POINTS, 2) * 10.0 ** random.randint(-300, 14, (MAX_POINTS, 2))
    y = random.choice([-1.0, 1.0], MAX_POINTS)
    names = ('身長 "cm"', "=1+1"), ("inf", "</script>")
    points = reopened(Experiment(source=Own(points=marginlab.Points(X, y, *names)))).points
    assert (points.X.tobytes(), points.y.tobytes()) == (X.tobytes(), y.tobytes())
    assert (points.features, points.classes) == names


def test_the_first_release_s_file_still_opens():
    experiment = marginlab.load(FIRST_FILE)
    assert experiment.learners == (LEARNERS["pa1"](C=0.25), LEARNERS["smo"](kernel="linear", C=inf))
    assert (experiment.points.features, experiment.training.passes) == (("身長", "weight"), 2)
    # The textbook's maximum-margin line for these three points.
    assert experiment.only(1).run().weights[-1] == pytest.approx([0.5, 0.5, -2])


def test_a_file_of_version_2_still_opens():
    experiment = marginlab.load(FIRST_FILE.with_name("experiment-v2.json"))
    points = experiment.points
    assert (points.classes, len(points.held_out)) == (("tech", "sports", "politics"), 3)
    assert experiment.run().weights[-1].tolist() == [[3, 2, 0, 1], [0, -1, -1, 0], [-3, -1, 1, 0]]
    assert reopened(experiment) == experiment


@pytest.mark.parametrize("link", FIRST_LINKS)
def test_the_first_release_s_links_still_give_the_same_runs(link):
    weights = [single.run().weights[-1] for single in linked_subject(link).experiment.each()]
    np.testing.assert_allclose(weights, FIRST_LINKS[link], atol=1e-8)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"version": 1', '"version": 4', "version 4"),
        ('"version": 1', '"version": "1"', "whole number"),
        ("marginlab-experiment", "other", "not a saved"),
        ('"training"', '"trainig"', "trainig"),
        ('"pa1"', '"pa9"', "pa9"),
        ('"C": 0.25', '"C": -1', "C must be"),
        ('"C": 0.25', '"C": NaN', "C must be"),
        ('"C": 0.25', '"C": 1' + "0" * 400, "too large"),
        ('"C": 0.25', '"D": 1', "'D'"),
        ('"flip": []', '"flip": 3', "damaged"),
        ("[4.0, 3.0]", "[4.0]", "rectangular"),
        ("[1, 1, -1]", "[1, 2, -1]", "labels"),
        ('"weight"', '"\\ud800"', "list of names"),
        ('"learners": [', '"learners": [7, ', "object"),
        ("}\n}", "", "not valid JSON"),
        ("{\n", "[" * 100_000, "not valid JSON"),
    ],
    ids=lambda value: value[:20],
)
def test_a_damaged_or_newer_file_is_refused_with_the_reason(old, new, reason):
    content = FIRST_FILE.read_text(encoding="utf-8")
    assert old in content
    with pytest.raises(InputError, match=reason) as refusal:
        from_json(content.replace(old, new, 1).encode())
    messages = {catalogue(language).error(refusal.value) for language in LANGUAGES}
    assert len(messages) == len(LANGUAGES)


def test_a_file_past_the_limit_is_refused():
    with pytest.raises(InputError, match="at most 20 MB"):
        from_json(b" " * (MAX_BYTES + 1))
