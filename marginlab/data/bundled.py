"""The real data sets that ship with scikit-learn, cut to two features and two classes."""

from functools import cache
from typing import Any, ClassVar, Self

import numpy as np

from learners import Choice, InputError
from learners.geometry import Floats, Ints
from marginlab.data.points import Points, Source

# Stable keys, in the order of scikit-learn's columns and targets.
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
    from sklearn import datasets  # slow to import

    table, targets = getattr(datasets, f"load_{key}")(return_X_y=True)
    return table, targets


class Bundled(Source):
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
        if value == getattr(self, PARTNER[name]):
            return self.replace(**{name: value, PARTNER[name]: getattr(self, name)})
        return super().adjusted(name, value)

    def load(self) -> Points:
        table, targets = load(self.key)
        columns = [type(self).x1.options.index(name) for name in (self.x1, self.x2)]
        names = np.array(type(self).positive.options)[targets]
        rows = np.isin(names, [self.negative, self.positive])
        y = np.where(names[rows] == self.positive, 1.0, -1.0)
        return Points(
            table[rows][:, columns], y, (self.x1, self.x2), (self.negative, self.positive)
        )


class Iris(Bundled):
    key = "iris"
    x1 = Choice("sepal_length", IRIS_FEATURES)
    x2 = Choice("petal_length", IRIS_FEATURES)
    positive = Choice("versicolor", IRIS_CLASSES)
    negative = Choice("setosa", IRIS_CLASSES)


class Wine(Bundled):
    key = "wine"
    x1 = Choice("alcohol", WINE_FEATURES)
    x2 = Choice("flavanoids", WINE_FEATURES)
    positive = Choice("cultivar_2", WINE_CLASSES)
    negative = Choice("cultivar_1", WINE_CLASSES)


class BreastCancer(Bundled):
    key = "breast_cancer"
    x1 = Choice("mean_radius", CANCER_FEATURES)
    x2 = Choice("mean_texture", CANCER_FEATURES)
    positive = Choice("malignant", CANCER_CLASSES)
    negative = Choice("benign", CANCER_CLASSES)
