import hashlib
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import datasets
from sklearn.preprocessing import StandardScaler

from marginlab.analysis.separation import is_separable
from marginlab.data import SOURCES
from marginlab.data.bundled import load
from marginlab.data.clouds import Cloud, ManyClasses
from marginlab.experiment.link import from_link

CLOUDS = [key for key, source in SOURCES.items() if issubclass(source, Cloud)]
MANY = [key for key in CLOUDS if issubclass(SOURCES[key], ManyClasses)]

# Links rely on these never changing.
FINGERPRINTS = {
    "blobs": "05adf21f4ff8",
    "narrow": "a132a3aa82d5",
    "overlap": "5bc365c27e82",
    "imbalanced": "db3ab9cbc6c6",
    "outlier": "8aff012ece8e",
    "xor": "e9bf5ccfaff2",
    "rings": "368a6a5ab966",
    "moons": "13f306011035",
    "spiral": "ab6739476f28",
    "drift": "2fc1664285c3",
    "clusters": "55015fe71ecc",
    "stripes": "e6342d87a2b1",
}


def points_of(link):
    return from_link(link).points


def fingerprint(key):
    digest = hashlib.sha256()
    shares = "classes=5" if key in MANY else "balance=0.3"
    for settings in ("", f"&n=333&seed=7&noise=0.2&{shares}&separation=1.4"):
        points = points_of(f"data={key}{settings}")
        clean = points_of(f"data={key}{settings.replace('&noise=0.2', '')}")
        for part in (points, replace(points.held_out, y=clean.held_out.y)):
            digest.update(np.round(100 * np.column_stack([part.X, part.y])).astype("<i8").tobytes())
    return digest.hexdigest()[:12]


@pytest.mark.parametrize("key", CLOUDS)
def test_a_link_gives_the_same_points_in_every_release(key):
    assert fingerprint(key) == FINGERPRINTS[key]


@pytest.mark.parametrize("key", CLOUDS)
def test_each_control_changes_only_what_it_names(key):
    plain, noisy = points_of(f"data={key}&n=200"), points_of(f"data={key}&n=200&noise=0.15")
    assert_array_equal(plain.X, noisy.X)
    assert (plain.y != noisy.y).sum() == 30
    assert_array_equal(plain.held_out.X, noisy.held_out.X)
    assert (plain.held_out.y != noisy.held_out.y).sum() == 150
    near, nearer = (points_of(f"data={key}&separation={value}") for value in (1, 0.95))
    assert 0 < np.abs(near.X - nearer.X).max() < 0.11
    assert len(points_of(f"data={key}&n=1")) == 1
    if key in MANY:
        assert np.bincount(points_of(f"data={key}&classes=5").y.astype(int)).tolist() == [12] * 5
    else:
        assert (points_of(f"data={key}&n=200&balance=0.25").y > 0).sum() == 50
        assert set(points_of(f"data={key}&n=2&balance=0.05").y) == {-1, 1}


@pytest.mark.parametrize("key", [key for key in CLOUDS if key not in MANY])
def test_only_the_clouds_that_should_be_are_separable(key):
    for seed in range(3):
        points = points_of(f"data={key}&n=300&seed={seed}")
        assert is_separable(points, True) == (key in ("blobs", "narrow"))


@pytest.mark.parametrize("key", ["iris", "wine", "breast_cancer"])
def test_the_real_sets_equal_scikit_learns(key):
    for ours, theirs in zip(
        load(key), getattr(datasets, f"load_{key}")(return_X_y=True), strict=True
    ):
        assert_array_equal(ours, theirs)


def test_real_sets_hold_the_columns_and_classes_that_they_name():
    iris = datasets.load_iris()
    points = points_of("data=iris&x1=petal_width&x2=sepal_width&positive=virginica")
    assert_array_equal(points.X, iris.data[iris.target != 1][:, [3, 1]])
    assert_array_equal(points.y > 0, iris.target[iris.target != 1] == 2)
    cancer, points = datasets.load_breast_cancer(), points_of("data=breast_cancer&x1=worst_area")
    assert_array_equal(
        points.X[:, 0], cancer.data[:, list(cancer.feature_names).index("worst area")]
    )
    assert (points.y > 0).sum() == 212 and points.classes == ("benign", "malignant")
    wine = datasets.load_wine()
    assert_array_equal(points_of("data=wine&x2=proline").X[:, 1], wine.data[wine.target < 2, -1])


def test_choosing_the_other_axis_or_class_swaps_them():
    swapped = from_link("data=iris").with_values(positive="setosa", x1="petal_length").points
    assert_array_equal(swapped.y, -points_of("data=iris").y)
    assert_array_equal(swapped.X, points_of("data=iris").X[:, ::-1])


def test_held_out_points_are_standardised_by_the_training_points():
    raw, scaled = points_of("data=moons"), points_of("data=moons&standardise=1")
    scaler = StandardScaler().fit(raw.X)
    assert_allclose(scaled.X, scaler.transform(raw.X), atol=1e-12)
    assert_allclose(scaled.held_out.X, scaler.transform(raw.held_out.X), atol=1e-12)
    assert np.isfinite(points_of("n=1&standardise=1").X).all()


def test_resampling_repeats_the_minority_and_subsampling_is_seeded():
    raw, even = points_of("data=imbalanced"), points_of("data=imbalanced&resample=1")
    assert even.y.sum() == 0 and len(even) == 2 * (raw.y < 0).sum()
    assert_array_equal(np.unique(even.X, axis=0), np.unique(raw.X, axis=0))
    few = from_link("n=5000&subsample=100")
    assert (
        len(few.points) == 100 and few.preparation.apply(from_link("n=5000").points) == few.points
    )
