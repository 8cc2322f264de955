"""The mathematics: linear classifiers that record every step. NumPy only.

>>> trace = train(LEARNERS["pa1"](C=0.1), [[1, 2], [-1, 0]], [1, -1], passes=3)
>>> trace.weights.shape
(7, 3)
"""

from collections import ChainMap

from learners.adaline import Adaline
from learners.base import Learner
from learners.batch import BatchPerceptron
from learners.curves import Curves, measure
from learners.descent import LogisticDescent, LogisticNewton
from learners.errors import InputError
from learners.gaussian import AROW, CW, SCW1, SCW2, CWVariance
from learners.geometry import Band
from learners.gradient import SVM, FobosL1, FobosL2, LogisticRegression, Pegasos
from learners.kernels import KernelPA, KernelPerceptron
from learners.linear import LinearLearner
from learners.losses import Loss
from learners.multiclass import MulticlassMIRA, MulticlassPerceptron, MulticlassSVM, Softmax
from learners.params import Choice, Flag, Number, Whole
from learners.passive_aggressive import ALMA, MIRA, PA, PA1, PA2
from learners.perceptron import AveragedPerceptron, Perceptron, UnevenMarginPerceptron
from learners.remembering import Pocket, VotedPerceptron
from learners.smo import SMO
from learners.trace import Trace
from learners.training import train
from learners.workings import Line

# In menu order.
LEARNERS: dict[str, type[Learner]] = {
    learner.key: learner
    for learner in (
        *(Perceptron, AveragedPerceptron, VotedPerceptron, Pocket, UnevenMarginPerceptron),
        *(SVM, Pegasos, FobosL1, FobosL2, LogisticRegression, Adaline),
        *(PA, PA1, PA2, MIRA, ALMA),
        *(CW, CWVariance, AROW, SCW1, SCW2),
        *(KernelPerceptron, KernelPA, SMO, BatchPerceptron, LogisticDescent, LogisticNewton),
    )
}
# Apart, since programs loop over `LEARNERS` with labels of ±1.
MULTICLASS: dict[str, type[Learner]] = {
    learner.key: learner
    for learner in (MulticlassPerceptron, MulticlassMIRA, Softmax, MulticlassSVM)
}
# Both, and whatever joins them later.
EVERY_LEARNER = ChainMap(MULTICLASS, LEARNERS)

__all__ = [
    "EVERY_LEARNER",
    "LEARNERS",
    "MULTICLASS",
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
