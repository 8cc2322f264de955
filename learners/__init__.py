"""The mathematics: linear classifiers that record every step. NumPy only.

>>> trace = train(LEARNERS["pa1"](C=0.1), [[1, 2], [-1, 0]], [1, -1], passes=3)
>>> trace.weights.shape
(7, 3)
"""

from learners.base import Learner
from learners.curves import Curves, measure
from learners.errors import InputError
from learners.gaussian import AROW, CW, SCW1, SCW2, CWVariance
from learners.geometry import Band
from learners.gradient import SVM, FobosL1, FobosL2, LogisticRegression
from learners.kernels import KernelPA, KernelPerceptron
from learners.linear import LinearLearner
from learners.losses import Loss
from learners.params import Choice, Flag, Number, Whole
from learners.passive_aggressive import ALMA, MIRA, PA, PA1, PA2
from learners.perceptron import AveragedPerceptron, Perceptron, UnevenMarginPerceptron
from learners.smo import SMO
from learners.trace import Trace
from learners.training import train
from learners.workings import Line

# In menu order.
LEARNERS: dict[str, type[Learner]] = {
    learner.key: learner
    for learner in (
        *(Perceptron, AveragedPerceptron, UnevenMarginPerceptron),
        *(SVM, FobosL1, FobosL2, LogisticRegression),
        *(PA, PA1, PA2, MIRA, ALMA),
        *(CW, CWVariance, AROW, SCW1, SCW2),
        *(KernelPerceptron, KernelPA, SMO),
    )
}

__all__ = [
    "LEARNERS",
    "Band",
    "Choice",
    "Curves",
    "Flag",
    "InputError",
    "Learner",
    "Line",
    "LinearLearner",
    "Loss",
    "Number",
    "Trace",
    "Whole",
    "measure",
    "train",
]
