"""Training on words, against dense training, naive loops, scikit-learn and River."""

from collections import Counter
from statistics import NormalDist

import numpy as np
import pytest
from numpy.testing import assert_allclose
from river import linear_model
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import SGDClassifier

from learners import EVERY_LEARNER, LEARNERS, InputError, LinearLearner, train
from learners.sparse import obstacle
from marginlab import train_texts

OFFERED = [key for key, kind in EVERY_LEARNER.items() if not obstacle(kind())]
SETTINGS = [
    *((key, {}) for key in OFFERED if not LEARNERS[key].is_gaussian),
    *((key, {"eta": 0.1}) for key in ("perceptron", "averaged")),
    *((key, {"eta": 0.5, "alpha": 0.3}) for key in ("svm", "fobos_l1", "fobos_l2", "logistic")),
    *((key, {"shrink_bias": False, "alpha": 0.2}) for key in ("svm", "fobos_l1", "pegasos")),
    *((key, {"eta": 1, "alpha": 1, "decay": "linear"}) for key in ("svm", "fobos_l1")),
    ("fobos_l2", {"decay": "sqrt", "shrink_bias": False}),
]
OPTIONS = [
    {},
    {"bias": False, "tie": "mistake"},
    {"shuffle": True, "seed": 3, "tie": "negative"},
    {"learn_bias": False, "initial": "random"},
    {"initial": "random"},
]


def corpus(seed, count=25):
    """With repeated words, rare ones, a text with none, and two texts that contradict."""
    random = np.random.RandomState(seed)
    texts = [
        " ".join(f"w{k}" for k in random.zipf(1.4, random.randint(1, 7)) % 40) for _ in range(count)
    ]
    y = random.choice([-1, 1], count)
    texts[1], texts[7], y[1] = texts[0], "…", -y[0]
    vocabulary = list(dict.fromkeys(word for text in texts for word in text.split() if word != "…"))
    X = CountVectorizer(vocabulary=vocabulary).transform(texts).toarray().astype(float)
    return texts, y, X


@pytest.mark.parametrize("options", OPTIONS, ids=str)
@pytest.mark.parametrize(("key", "values"), SETTINGS, ids=str)
def test_every_step_is_that_of_dense_training(key, values, options):
    texts, y, X = corpus(len(str((key, values, options))))
    if "initial" in options:
        options = options | {"initial": np.random.RandomState(0).normal(size=X.shape[1] + 1)}
    dense = train(LEARNERS[key](**values), X, y, passes=3, **options)
    run = train_texts(LEARNERS[key](**values), texts, y, passes=3, explain=True, **options)
    assert (run.updated == dense.updated).all() and (run.mistakes == dense.mistakes).all()
    assert run.status == dense.status and (run.order == dense.order).all()
    assert_allclose([w for w, _ in run.replay(range(76))], dense.weights, atol=1e-10)
    assert_allclose(run.sample_losses, dense.sample_losses, atol=1e-10)
    assert_allclose(run.scores(texts, 30), dense.scores(X, 30), atol=1e-10)
    assert_allclose([*run.word_weights().values(), run.bias()], dense.weights[-1], atol=1e-10)


def diagonal_step(key, m, v):
    """The published step sizes at the default settings, and the β that shrinks Σ."""
    phi = NormalDist().inv_cdf(0.9)
    if key == "arow":
        return max(0, 1 - m) / (v + 1), 1 / (v + 1)
    if key == "cw_var":
        b = 1 + 2 * phi * m
        a = max(0, (-b + np.sqrt(b * b - 8 * phi * (m - phi * v))) / (4 * phi * v))
        return a, 2 * a * phi / (1 + 2 * a * phi * v)
    psi, zeta, n = 1 + phi**2 / 2, 1 + phi**2, v + 0.5
    a = (-m * psi + np.sqrt(m * m * phi**4 / 4 + v * phi**2 * zeta)) / (v * zeta)
    if key == "scw2":
        gamma = phi * np.sqrt((phi * m * v) ** 2 + 4 * n * v * (n + v * phi**2))
        a = (gamma - 2 * m * n - phi**2 * m * v) / (2 * (n * n + n * v * phi**2))
    a = max(0, min(1, a) if key == "scw1" else a)
    root_u = (-a * v * phi + np.sqrt((a * v * phi) ** 2 + 4 * v)) / 2
    return a, a * phi / (root_u + v * a * phi)


@pytest.mark.parametrize("key", [key for key in OFFERED if LEARNERS[key].is_gaussian])
@pytest.mark.parametrize("seed", range(3))
def test_gaussian_learners_keep_the_diagonal_of_their_own_update(key, seed):
    texts, y, X = corpus(seed)
    w, sigma = np.zeros(X.shape[1] + 1), np.ones(X.shape[1] + 1)
    for x, label in zip(np.column_stack([X, np.ones(len(X))]), y, strict=True):
        a, beta = diagonal_step(key, label * w @ x, sigma @ x**2)
        if a > 0:
            w, sigma = w + a * label * sigma * x, sigma - beta * (sigma * x) ** 2
    run = train_texts(LEARNERS[key](), texts, y, explain=True)
    assert_allclose(run.state_at(), [w, sigma], atol=1e-9)
    assert_allclose(list(run.word_variances().values()), sigma[:-1], atol=1e-9)


@pytest.mark.parametrize(("key", "loss"), [("svm", "hinge"), ("logistic", "log_loss")])
def test_lazy_shrinking_is_scikit_learns(key, loss):
    texts, y, X = corpus(1, 200)
    settings = {"learning_rate": "constant", "eta0": 0.13, "alpha": 0.02, "fit_intercept": False}
    theirs = SGDClassifier(loss=loss, max_iter=2, tol=None, shuffle=False, **settings).fit(X, y)
    ours = train_texts(LEARNERS[key](eta=0.13, alpha=0.02), texts, y, passes=2, bias=False)
    assert_allclose(list(ours.word_weights().values()), theirs.coef_[0], atol=1e-8)


@pytest.mark.parametrize(("key", "mode"), [("pa1", 1), ("pa2", 2)])
def test_pa_is_rivers(key, mode):
    texts, y, _ = corpus(2, 200)
    theirs = linear_model.PAClassifier(C=0.3, mode=mode, learn_intercept=False)
    for text, label in zip(texts, y, strict=True):
        theirs.learn_one(Counter(text.split()), label > 0)
    ours = train_texts(LEARNERS[key](C=0.3), texts, y, bias=False, tokens="spaces").word_weights()
    assert_allclose(list(ours.values()), [theirs.weights.get(word, 0) for word in ours], atol=1e-10)


def test_the_learners_that_are_not_offered_say_why():
    left_out = {
        "voted",
        "pocket",
        "alma",
        "kernel_perceptron",
        "kernel_pa",
        "smo",
        *("batch_perceptron", "logistic_gd", "logistic_newton"),
    }
    assert LEARNERS.keys() - OFFERED == left_out
    for learner in [
        *(EVERY_LEARNER[key]() for key in EVERY_LEARNER.keys() - OFFERED),
        LEARNERS["pegasos"](project=True),
    ]:
        with pytest.raises(InputError, match="cannot learn from words: it"):
            train_texts(learner, ["a", "b"], [1, -1])


def test_a_users_own_rule_runs_unless_it_reaches_beyond_the_text():
    class InPlace(LinearLearner):
        keep = 1.0

        def update(self, x, y):
            self.w *= self.keep
            if y * (self.w @ x) <= 0:
                self.w += y * x

    texts, y, X = corpus(4)
    assert_allclose(
        train_texts(InPlace(), texts, y).state_at()[0], train(InPlace(), X, y).weights[-1]
    )
    InPlace.keep = 0.9
    with pytest.raises(InputError, match="not in the text"):
        train_texts(InPlace(), texts, y)


@pytest.mark.parametrize(
    ("texts", "y", "options", "message"),
    [
        ("one text", [1], {}, "list of strings"),
        ([], [], {}, "no texts"),
        (["a", None], [1, -1], {}, "row 1 holds None"),
        (["a", "b"], [1], {}, "one label for each of the 2"),
        (["a", "b"], [0, 1], {}, r"-1 or \+1"),
        (["a"], [1], {"tokens": "letters"}, "tokens"),
        (["a"], [1], {"initial": {"b": 1}}, "none of the texts"),
        (["a"] * 200_001, [1], {}, "limit of 200,000"),
        (["a" * 10**6] * 26, [1] * 26, {}, "25,000,000 characters"),
        (["a"] * 3, [1] * 3, {"passes": 10**6}, "lower passes"),
    ],
    ids=range(10),
)
def test_bad_input_is_named(texts, y, options, message):
    with pytest.raises(InputError, match=message):
        train_texts(LEARNERS["pa"](), texts, y, **options)


def test_texts_with_no_words_and_a_run_until_it_is_clean():
    assert train_texts(LEARNERS["pa"](), ["!", "?"], [1, 1]).scores(["new", ""]).tolist() == [1, 1]
    run = train_texts(LEARNERS["perceptron"](), ["a b", "b"], [1, -1], passes=None, initial={"": 2})
    assert run.status == "converged" and run.predict(["a b", "b"]).tolist() == [1, -1]
