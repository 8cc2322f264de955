"""A model that scikit-learn has fitted, as a run of one step. It imports nothing from there."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from learners import Band, InputError, Learner, Loss, Trace
from learners.geometry import Floats
from learners.kernels import Kernel, KernelModel
from learners.labels import column_names, frame_values, numbered
from learners.multiclass_trace import MulticlassTrace
from learners.options import MAX_CLASSES, MAX_POINTS, MAX_STEPS, Options
from learners.training import checked_samples

WANTED = "from_sklearn takes a fitted linear classifier or SVC, such as LogisticRegression().fit(…)"


class Fitted(Learner):
    """Its one step goes from nothing to the fitted model."""

    is_online = False
    descends = "elsewhere"
    band: Band = Band("gap")
    loss: Loss = Loss()

    @property
    def is_solver(self) -> bool:
        return False

    @property
    def is_line(self) -> bool:
        return not self.is_kernel


def from_sklearn(fitted: Any, X: ArrayLike, y: ArrayLike) -> Trace:
    """X and y are what it was fitted on. The trace works in `show`, `evaluate` and `measure`."""
    if hasattr(fitted, "steps"):
        raise InputError(f"{WANTED}; of a pipeline p, pass p[-1] and p[:-1].transform(X)")
    if not all(hasattr(fitted, name) for name in ("classes_", "intercept_", "n_features_in_")):
        raise InputError(f"{WANTED}, not this {type(fitted).__name__}")
    names, is_svc = tuple(fitted.classes_.tolist()), hasattr(fitted, "dual_coef_")
    if not (is_svc or hasattr(fitted, "coef_")):
        raise InputError(f"{WANTED}, not this {type(fitted).__name__}")
    if len(names) > (2 if is_svc else MAX_CLASSES):
        most = "An SVC" if is_svc else "A model"
        raise InputError(f"{most} can have {2 if is_svc else MAX_CLASSES} classes here at the most")
    is_multiclass = len(names) > 2
    features = tuple(getattr(fitted, "feature_names_in_", ())) or column_names(X)
    points, labels = checked_samples(
        frame_values(X, features), numbered(y, names, is_multiclass), len(names) * is_multiclass
    )
    if points.shape[1] != fitted.n_features_in_ or len(points) > MAX_POINTS:
        wanted = f"the model's {fitted.n_features_in_} features, and up to {MAX_POINTS:,} rows"
        raise InputError(f"X must have {wanted}, not the shape {points.shape}")

    is_curved = is_svc and fitted.kernel != "linear"
    declared = {"is_multiclass": is_multiclass, "is_kernel": is_curved, "__doc__": None}
    learner = type(f"{type(fitted).__name__} (scikit-learn)", (Fitted,), declared)()
    learner.dimension, learner.class_count = points.shape[1], len(names) if is_multiclass else 1
    learner.band, learner.loss = band_of(fitted, is_multiclass), loss_of(fitted)
    model = curved_model(fitted) if is_curved else {"weights": weights_of(fitted)}
    touched, totals = supports_of(fitted, points) if is_svc else ([0], [0.0])
    has_bias = getattr(fitted, "fit_intercept", True)
    start = (0.0,) * (learner.class_count * (learner.dimension + 1))
    options = Options(1, False, 0, has_bias, start, "negative", MAX_STEPS)  # as it has a tie
    return (MulticlassTrace if is_multiclass else Trace)(
        *(learner, points, labels, options, "converged"),
        *(np.array([touched]), np.array([totals]), np.ones(1)),
        **model,
        labels=() if names == (-1, 1) else names,
        features=features,
    )


def dense(array: Any) -> Floats:
    return np.array(array.toarray() if hasattr(array, "toarray") else array, dtype=float)


def weights_of(fitted: Any) -> Floats:
    rows = np.atleast_2d(dense(fitted.coef_))
    rows = np.column_stack([rows, np.broadcast_to(fitted.intercept_, len(rows))])
    final = rows if len(rows) > 1 else rows[0]
    return np.array([0 * final, final])


def curved_model(fitted: Any) -> dict[str, Any]:
    most = KernelModel.params["degree"].high  # type: ignore[attr-defined]
    if fitted.kernel not in ("rbf", "poly") or (fitted.kernel == "poly" and fitted.degree > most):
        raise InputError(f"an SVC's kernel must be linear, rbf, or poly up to degree {most}")
    # Only this private attribute says what gamma="scale" came to.
    kernel = Kernel(fitted.kernel, float(fitted._gamma), int(fitted.degree), float(fitted.coef0))
    return {"weights": None, "kernel": kernel, "biases": np.array([0, fitted.intercept_[0]])}


def supports_of(fitted: Any, points: Floats) -> tuple[Any, Any]:
    rows = fitted.support_
    if rows.max() >= len(points) or not np.allclose(points[rows], dense(fitted.support_vectors_)):
        raise InputError("X must be the points that this SVC was fitted on, in the same order")
    return rows.astype(np.int64), np.abs(dense(fitted.dual_coef_)[0])


def band_of(fitted: Any, is_multiclass: bool) -> Band:
    if is_multiclass:
        return Band("dual")
    if hasattr(fitted, "dual_coef_"):
        return Band("dual", 1.0, 1.0, cap=float(getattr(fitted, "C", 0)) or None)
    has_margin = "hinge" in str(getattr(fitted, "loss", ""))
    return Band("target", 1.0, 1.0) if has_margin else Band("gap")


def loss_of(fitted: Any) -> Loss:
    """Only a model with one sigmoid or softmax has its scores read as probabilities."""
    is_logistic = type(fitted).__name__.startswith("LogisticRegression") or (
        getattr(fitted, "loss", "") == "log_loss" and len(fitted.classes_) == 2
    )
    return Loss("logistic" if is_logistic else "hinge")
