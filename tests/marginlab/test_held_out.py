"""Held-out points: a cloud's, a stream's and a split's; and the limits of many features."""

import numpy as np
import pytest
from sklearn.linear_model import Perceptron
from sklearn.preprocessing import StandardScaler

from learners import InputError
from marginlab.analysis.appraisal import appraise
from marginlab.analysis.luck import repeat
from marginlab.experiment.link import from_link

WINE = "algo=softmax&data=wine&all_features=1&all_classes=1"
CANCER = "data=breast_cancer&all_features=1"


def rows(*parts):
    return sorted(row for part in parts for row in np.column_stack([part.X, part.y]).tolist())


def last_errors(link):
    experiment = from_link(link)
    curves = experiment.points.measure(experiment.run())
    return curves["error"][-1], curves["held_out"][-1]


def test_on_noisy_labels_overfitting_is_the_right_way_up():
    (_, smooth), (memorised, jagged) = (
        last_errors(f"algo=smo&data=moons&noise=0.1&C=10&gamma={gamma}") for gamma in (0.3, 50)
    )
    assert memorised < 0.05 < 0.1 <= smooth < jagged


def test_a_users_own_flips_leave_the_held_out_labels_alone():
    assert from_link("noise=0.1&flip=1.2").points.held_out == from_link("noise=0.1").points.held_out


@pytest.mark.parametrize("sudden", [0, 1])
def test_a_learner_that_keeps_up_with_a_stream_is_judged_well_throughout(sudden):
    experiment = from_link(f"algo=pa&data=drift&sudden={sudden}")
    errors = experiment.points.measure(experiment.run())["held_out"]
    assert errors[[40, 200, 240, 400]].max() < 0.05
    study = repeat(experiment, 2)
    assert study.steps[-1] == 400 and study.by_step[0, :, 6].max() < 0.05


def test_each_class_gives_its_share_and_no_point_is_lost_or_repeated():
    whole, part = from_link(WINE).points, from_link(f"{WINE}&hold_out=0.3").points
    assert np.bincount(part.held_out.y.astype(int)).tolist() == [18, 21, 14]  # of 59, 71 and 48
    assert rows(part, part.held_out) == rows(whole)


def test_the_split_follows_its_own_seed_alone():
    first, reordered, other = (
        rows(from_link(f"{WINE}&hold_out=0.3&{key}").points) for key in ("", "order=1", "split=1")
    )
    assert first == reordered != other


def test_a_class_keeps_its_last_point_for_training():
    points = from_link("data=own&points=1_1_1~2_2_-1~3_3_-1~4_4_-1&hold_out=0.9").points
    assert sorted(points.y) == [-1, 1]


def test_resampling_copies_no_held_out_point_into_the_training_part():
    points = from_link(f"{CANCER}&hold_out=0.3&resample=1").points
    assert not set(map(tuple, rows(points))) & set(map(tuple, rows(points.held_out)))


def test_the_scale_and_the_held_out_error_are_scikit_learn_s():
    raw = from_link(f"{CANCER}&hold_out=0.3&shuffle=0&passes=2&tie=mistake")
    scaled = raw.with_value("standardise", True)
    seen, unseen = raw.points, raw.points.held_out
    scale = StandardScaler().fit(seen.X).transform
    np.testing.assert_allclose(scaled.points.held_out.X, scale(unseen.X), atol=1e-10)
    model = Perceptron(max_iter=2, shuffle=False, tol=None).fit(scale(seen.X), seen.y)
    assert appraise(scaled).error == pytest.approx(1 - model.score(scale(unseen.X), unseen.y))


def test_features_times_steps_past_the_limit_are_refused_before_training():
    from_link(f"{CANCER}&passes=117").check_size()  # 569 × 117 × 30 is just under 2,000,000
    with pytest.raises(InputError, match="66,666"):
        from_link(f"{CANCER}&passes=118").check_size()
