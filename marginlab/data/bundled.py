"""The real data sets, from the UCI repository: two features and two classes, or all."""

from functools import cache
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np

from learners import Choice, Flag, InputError
from learners.geometry import Floats, Ints
from marginlab.data.points import Points, Source
from marginlab.data.preparation import two_of

# Stable keys, in the order of the files' columns and class numbers.
IRIS_FEATURES = ("sepal_length", "sepal_width", "petal_length", "petal_width")
IRIS_CLASSES = ("setosa", "versicolor", "virginica")
WINE_FEATURES = (
    *("alcohol", "malic_acid", "ash", "alcalinity", "magnesium", "phenols", "flavanoids"),
    *("nonflavanoids", "proanthocyanins", "colour", "hue", "od280_od315", "proline"),
)
WINE_CLASSES = ("cultivar_1", "cultivar_2", "cultivar_3")
CANCER_FEATURES = tuple(
    f"{statistic}_{measure}"
    for statistic in ("mean", "error", "worst")
    for measure in (
        *("radius", "texture", "perimeter", "area", "smoothness", "compactness", "concavity"),
        *("concave_points", "symmetry", "fractal_dimension"),
    )
)
CANCER_CLASSES = ("malignant", "benign")

PARTNER = {"x1": "x2", "x2": "x1", "positive": "negative", "negative": "positive"}


@cache
def load(key: str) -> tuple[Floats, Ints]:
    rows = np.loadtxt(Path(__file__).with_name("sets") / f"{key}.csv", delimiter=",", skiprows=1)
    return rows[:, :-1], rows[:, -1].astype(np.int64)


def feature(default: str, names: tuple[str, ...]) -> Choice:
    return Choice(default, names, only_if={"all_features": (False,)})


def one_of_three(default: str, names: tuple[str, ...]) -> Choice:
    return Choice(default, names, only_if={"all_classes": (False,)})


class Bundled(Source):
    all_features = Flag(False)
    x1: ClassVar[Choice]
    x2: ClassVar[Choice]
    positive: ClassVar[Choice]
    negative: ClassVar[Choice]

    def __init__(self, **values: Any) -> None:
        super().__init__(**values)
        if self.x1 == self.x2 or self.positive == self.negative:
            raise InputError("the two features, and the two classes, must differ", "same_choice")

    def adjusted(self, name: str, value: Any) -> Self:
        """Choosing what the other axis or class holds swaps the two."""
        if name in PARTNER and value == getattr(self, PARTNER[name]):
            return self.replace(**{name: value, PARTNER[name]: getattr(self, name)})
        return super().adjusted(name, value)

    def load(self) -> Points:
        table, targets = load(self.key)
        every, classes = type(self).x1.options, type(self).positive.options
        features = every if self.all_features else (self.x1, self.x2)
        X = table[:, [every.index(name) for name in features]]
        points = Points(X, targets.astype(float), features, classes)
        if self.values.get("all_classes"):
            return points
        return two_of(points, classes.index(self.negative), classes.index(self.positive))


class Iris(Bundled):
    key = "iris"
    x1 = feature("sepal_length", IRIS_FEATURES)
    x2 = feature("petal_length", IRIS_FEATURES)
    all_classes = Flag(False)
    positive = one_of_three("versicolor", IRIS_CLASSES)
    negative = one_of_three("setosa", IRIS_CLASSES)


class Wine(Bundled):
    key = "wine"
    x1 = feature("alcohol", WINE_FEATURES)
    x2 = feature("flavanoids", WINE_FEATURES)
    all_classes = Flag(False)
    positive = one_of_three("cultivar_2", WINE_CLASSES)
    negative = one_of_three("cultivar_1", WINE_CLASSES)


class BreastCancer(Bundled):
    key = "breast_cancer"
    x1 = feature("mean_radius", CANCER_FEATURES)
    x2 = feature("mean_texture", CANCER_FEATURES)
    positive = Choice("malignant", CANCER_CLASSES)
    negative = Choice("benign", CANCER_CLASSES)
