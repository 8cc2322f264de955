"""Code as students write it, right and wrong."""

import math
from functools import partial

import numpy as np
from sklearn.linear_model import Perceptron as TheirPerceptron
from sklearn.linear_model import SGDClassifier

from learners import LEARNERS, LinearLearner


def perceptron(w, x, y):
    return w + y * x if (1 if w @ x >= 0 else -1) != y else w


def perceptron_in_place(w, x, y):
    if (np.dot(w, x) >= 0) != (y > 0):
        w += y * x
        return True
    return False


def pa_on_lists(w, x, y):
    new = w[:]
    for k in range(len(w)):
        loss = max(0, 1 - y * sum(a * b for a, b in zip(w, x, strict=True)))
        new[k] += loss * y * x[k] / sum(a * a for a in x)
    return new


def pa_apart(w, b, x, y):
    tau = max(0, 1 - y * (w @ x + b)) / (np.linalg.norm(x) ** 2 + 1 + 1e-12)
    return w + tau * y * x, b + tau * y


def svm(w, x, y, eta=0.1, alpha=0.01):
    return w - eta * (alpha * w - (y * x if y * (x @ w) < 1 else 0))


def pegasos(w, x, y, t, lam):
    return (1 - 1 / t) * w + (y * (w @ x) < 1) * y * x / (lam * t)


def many_classes(W, x, y):
    if (p := np.argmax(W @ x)) != y:
        W[y] += x
        W[p] -= x
    return W


class Arow:
    def __init__(self, dim):
        self.w, self.S = np.zeros(dim), np.eye(dim)

    def update(self, x, y):
        if (loss := 1 - y * self.w @ x) > 0:
            beta = 1 / (x @ self.S @ x + 1)
            self.w = self.w + loss * beta * y * self.S @ x
            self.S = self.S - beta * np.outer(self.S @ x, self.S @ x)


class MyPA(LinearLearner):
    def update(self, x, y):
        x *= y
        self.w += max(0, 1 - self.w @ x) / (x @ x) * x


def until_clean(X, y):
    w, b, clean = np.zeros(2), 0, False
    while not clean:
        clean = True
        for x, label in zip(X, y, strict=True):
            if label * (w @ x + b) <= 0:
                w, b, clean = w + label * x, b + label, False
    return w, b


def with_ones(X, y, epochs=10, step=perceptron):
    w = np.zeros(X.shape[1])
    for _ in range(epochs):
        for x, label in zip(X, y, strict=True):
            w = step(w, x, label)
    return w


def twenty_passes(X, y):
    w = np.zeros(3)
    for _ in range(20):
        for x, label in zip(np.c_[X, np.ones(len(X))], y, strict=True):
            w = svm(w, x, label)
    return w


def averaged(X, y, T):
    w, seen = np.zeros(X.shape[1]), []
    for x, label in list(zip(X, y, strict=True)) * T:
        seen.append(w := perceptron(w, x, label))
    return np.mean(seen, axis=0)


def pocket(X, y, passes, better=np.less):
    def errors(w):
        return np.sum(np.where(X @ w >= 0, 1, -1) != y)

    w = best = np.zeros(X.shape[1])
    for x, label in list(zip(X, y, strict=True)) * passes:
        if (new := perceptron(w, x, label)) is not w and better(errors(new), errors(best)):
            best = new
        w = new
    return best


class Book:
    """η(t − o)x with the bias first."""

    def __init__(self, eta=1.0, n_iter=50):
        self.eta, self.n_iter = eta, n_iter

    def fit(self, X, y):
        self.w_ = np.zeros(1 + X.shape[1])
        for _ in range(self.n_iter):
            for x, target in zip(X, y, strict=True):
                change = self.eta * (target - np.where(x @ self.w_[1:] + self.w_[0] >= 0, 1, -1))
                self.w_[1:] += change * x
                self.w_[0] += change
        return self


def pa(w, x, y, norm=lambda x: x @ x, C=math.inf, one=1):
    return w + min(C, max(0, one - y * (w @ x)) / norm(x)) * y * x


RIGHT = [
    (perceptron, "perceptron", {}),
    (perceptron, "perceptron", {"bias": False, "features": 5}),
    (perceptron_in_place, "perceptron", {}),
    (pa_on_lists, "pa", {}),
    (pa_apart, "pa", {}),
    (lambda x, y, w: pa(w, x, y).astype(np.float32), "pa", {}),
    (pa, LEARNERS["pa1"](C=30), {}),
    (svm, "svm", {}),
    (svm, "svm", {"eta": 0.3, "alpha": 0.7}),
    (pegasos, "pegasos", {}),
    (lambda w, x, y: w + 0.3 * y * x / (1 + math.exp(y * w @ x)), "logistic", {}),
    (lambda w, x, y: w + 0.01 * (y - w @ x) * x, "adaline", {}),
    (many_classes, "multi_perceptron", {}),
    (lambda W, x, y: many_classes(W.T, x, y).T, "multi_perceptron", {"classes": 4}),
    (partial(pocket, better=np.less_equal), "pocket", {"variant": "pocket_ties"}),
    (lambda w, x, y, alpha=0.3: w + alpha * y * x / (1 + np.exp(y * w @ x)), "logistic", {}),
    (Arow, "arow", {}),
    (Arow(3), "arow", {}),
    (MyPA(), "pa", {}),
    (until_clean, "perceptron", {"tie": "mistake"}),
    (with_ones, "perceptron", {}),
    (twenty_passes, "svm", {}),
    (averaged, "averaged", {}),
    (pocket, "pocket", {}),
    (Book(), "perceptron", {"course": "raschka"}),
    (TheirPerceptron(), "perceptron", {"tie": "mistake"}),
    (
        SGDClassifier(penalty=None, learning_rate="constant", eta0=0.5),
        "svm",
        {"eta": 0.5, "alpha": 0, "tie": "mistake"},
    ),
]


def on_mistakes(change):
    return lambda w, x, y: change(w, x, y) if y * (w @ x) <= 0 else w


def one_by_one(w, x, y):
    for k in range(3):
        if y * (w @ x) <= 0:
            w[k] += y * x[k]
    return w


def shrinks_first(w, x, y):
    w = 0.999 * w
    return w + 0.1 * y * x if y * (w @ x) < 1 else w


def pulls_only(W, x, y):
    W[y] += x * (np.argmax(W @ x) != y)


WRONG = [
    (on_mistakes(lambda w, x, y: w - y * x), "perceptron", "pull_sign"),
    (on_mistakes(lambda w, x, y: w + y * x * [1, 1, 0]), "perceptron", "pull_bias"),
    (on_mistakes(lambda w, x, y: w + x * [y, y, 1]), "perceptron", "bias_label"),
    (on_mistakes(lambda w, x, y: w + x), "perceptron", "pull_label"),
    (on_mistakes(lambda w, x, y: w + max(y, 0) * x), "perceptron", "label_zero"),
    (lambda w, x, y: w + y * x if int(w @ x >= 0) != y else w, "perceptron", "output_zero"),
    (lambda w, x, y: w + y * x if y * (w[:2] @ x[:2]) <= 0 else w, "perceptron", "score_bias"),
    (lambda w, x, y: w + y * x if y * (w @ x) < 0 else w, "perceptron", "tie_ignored"),
    (lambda w, x, y: w + y * x, "perceptron", "always"),
    (lambda w, x, y: w - 0.25 * y * x if y * (w @ x) <= 0 else w, "perceptron", "pull_sign"),
    (lambda w, x, y: None, "perceptron", "never"),
    (one_by_one, "perceptron", "one_at_a_time"),
    (lambda w, x, y: pa(w, x, y, np.linalg.norm), "pa", "norm_root"),
    (lambda w, x, y: pa(w, x, y, lambda x: x[:2] @ x[:2]), "pa", "norm_bias"),
    (lambda w, x, y: pa(w, x, y, np.linalg.norm, 0.1), "pa1", "norm_root"),
    (lambda w, x, y: pa(w, x, y), "pa1", "no_cap"),
    (lambda w, x, y: w + (1 - y * w @ x) / (x @ x) * y * x, "pa", "always"),
    (on_mistakes(pa), "pa", "only_mistakes"),
    (lambda w, x, y: 0.999 * (w + 0.1 * y * x * (y * w @ x < 1)), "svm", "shrunk_last"),
    (lambda w, x, y: svm(w, x, y) if y * w @ x < 1 else w, "svm", "shrunk_on_updates"),
    (shrinks_first, "svm", "score_shrunk"),
    (pulls_only, "multi_perceptron", "pull_only"),
    (partial(with_ones, step=lambda w, x, y: w + y * x), "perceptron", "always"),
    (with_ones, "averaged", "not_averaged"),
    (lambda w, x, y, lr=1: w + [lr, lr, 1] * (perceptron(w, x, y) - w), "perceptron", "bias_size"),
    (partial(pocket, better=np.less_equal), "pocket", "pocket_ties"),
    (lambda w, x, y: pa(w, x, y), "perceptron", "other_learner"),
]


def counts_afresh(X, y, lam, epochs):
    w = np.zeros(X.shape[1])
    for t, (x, label) in list(enumerate(zip(X, y, strict=True), 1)) * epochs:
        w = pegasos(w, x, label, t, lam)
    return w


SLIGHTLY_WRONG = [
    (counts_afresh, "pegasos"),
    (lambda w, x, y: pa(w, x, y, one=0.9999), "pa"),
    (lambda w, x, y: pa(w, x, y, lambda x: x @ x + 1e-4), "pa"),
    (lambda w, x, y: pa(w, x, y).round(4), "pa"),
    (lambda w, x, y: np.clip(perceptron(w, x, y), -100, 100), "perceptron"),
    (lambda w, x, y: perceptron(w, x, y) if x.all() else w, "perceptron"),
    (lambda w, x, y: w + y * x if y * (w @ x) < 0.001 else w, "perceptron"),
    (lambda w, x, y: 0.999 * w + 0.1 * y * x * (y * w @ x < 1 - y / 2000), "svm"),
]
