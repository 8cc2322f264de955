"""Maps from the plane into more dimensions, where a flat boundary is a curve's shadow."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from learners.geometry import Floats

X1, X2, X1_X1, X1_X2, X2_X2 = np.eye(5)


@dataclass(frozen=True, eq=False)
class Lift:
    """Each new feature is a row of coefficients of x₁, x₂, x₁², x₁x₂ and x₂².

    >>> LIFTS["bowl"](np.array([[1.0, 2.0]])).tolist()
    [[1.0, 2.0, 5.0]]
    """

    terms: Floats
    names: tuple[str, str, str]

    def __call__(self, X: Floats) -> Floats:
        a, b = X.T
        return np.column_stack([a, b, a * a, a * b, b * b]) @ self.terms.T


LIFTS = {
    "bowl": Lift(np.array([X1, X2, X1_X1 + X2_X2]), ("{0}", "{1}", "{0}² + {1}²")),
    "saddle": Lift(np.array([X1, X2, X1_X2]), ("{0}", "{1}", "{0} · {1}")),
    "trough": Lift(np.array([X1, X2, X1_X1]), ("{0}", "{1}", "{0}²")),
    # The feature map of the kernel (x·z)².
    "cone": Lift(np.array([X1_X1, X2_X2, sqrt(2) * X1_X2]), ("{0}²", "{1}²", "√2 · {0} · {1}")),
}


def exponents(degree: int) -> list[tuple[int, int]]:
    """Of x₁ and x₂ in each monomial, in scikit-learn's order, which a `Lift`'s terms share.

    >>> exponents(2)
    [(1, 0), (0, 1), (2, 0), (1, 1), (0, 2)]
    """
    return [(total - q, q) for total in range(1, degree + 1) for q in range(total + 1)]


def monomials(degree: int, X: Floats) -> Floats:
    return np.column_stack([X[:, 0] ** p * X[:, 1] ** q for p, q in exponents(degree)])


def monomial_names(degree: int) -> tuple[str, ...]:
    """As templates for the two features' names."""

    def factor(k: int, power: int) -> str:
        return f"{{{k}}}{'⁰¹²³⁴⁵⁶⁷⁸'[power] * (power > 1)}" * (power > 0)

    return tuple(
        " · ".join(filter(None, [factor(0, p), factor(1, q)])) for p, q in exponents(degree)
    )
