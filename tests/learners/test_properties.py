"""Checks that run over the whole registry."""

import re
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from learners import LEARNERS, measure, train
from learners.workings import PLACEHOLDER
from tests.samples import two_clouds, with_one

every_learner = pytest.mark.parametrize("key", LEARNERS)
ONLINE = [key for key, learner in LEARNERS.items() if learner.is_online]


def close(a, b):
    return np.allclose(a, b, atol=1e-9)


# What holds after an update: m and m2 are the margins before and after, v and v2 the variances.
INVARIANTS = {
    "perceptron": lambda s: close(s.m2, s.m + s.eta * s.q),
    "averaged": lambda s: close((s.t + 1) * s.w2, s.trace.iterates[1 : s.t + 2].sum(axis=0)),
    "uneven": lambda s: close(s.m2, s.m + s.eta * s.q),
    "svm": lambda s: close(s.m2, (1 - s.eta * s.alpha) * s.m + s.eta * s.q),
    "fobos_l1": lambda s: (s.w2 * (s.w + s.eta * s.y * s.x) >= 0).all(),
    "fobos_l2": lambda s: close(s.m2 * (1 + s.eta * s.alpha), s.m + s.eta * s.q),
    "logistic": lambda s: close(s.m2, s.m + s.eta * s.q / (1 + np.exp(s.m))),
    "pa": lambda s: close(s.m2, 1),
    "pa1": lambda s: close(s.m2, min(1, s.m + s.C * s.q)),
    "pa2": lambda s: close(1 - s.m2, (1 - s.m) / (1 + 2 * s.C * s.q)),
    "mira": lambda s: s.t == 0 or (close(s.m2, min(0, s.m + s.q)) and s.w2 @ s.w2 <= s.w @ s.w),
    "alma": lambda s: s.w2 @ s.w2 <= 1 + 1e-12 and s.m2 > s.m,
    "cw": lambda s: close(s.m2, s.phi * s.v2**0.5),
    "cw_var": lambda s: close(s.m2, s.phi * s.v2),
    "arow": lambda s: close([1 - s.m2, s.v2], np.array([1 - s.m, s.v]) * s.r / (s.v + s.r)),
    "scw1": lambda s: (
        close(s.m2, s.phi * s.v2**0.5) or (s.size == s.C and s.m2 < s.phi * s.v2**0.5)
    ),
    "scw2": lambda s: close(s.phi * s.v2**0.5 - s.m2, s.size / (2 * s.C)),
    "kernel_perceptron": lambda s: close(s.m2, s.m + 2),
    "kernel_pa": lambda s: close(s.m2, min(1, s.m + 2 * s.C)),
    "smo": lambda s: close(s.trace.alphas_at(np.array([s.t + 1])) @ s.trace.y, 0),
}


@every_learner
@pytest.mark.parametrize("seed", range(3))
def test_the_invariant_holds_after_each_update(key, seed):
    X, y = two_clouds(40, apart=0.7, seed=seed)
    trace = train(LEARNERS[key](), X, y)
    assert trace.updated.any()
    for t in np.flatnonzero(trace.updated):
        i = trace.order[t]
        x = with_one(X)[i]
        s = SimpleNamespace(trace=trace, t=t, x=x, y=y[i], q=x @ x, **trace.learner.values)
        s.m, s.m2 = (y[i] * trace.scores(X[i], step)[0] for step in (t, t + 1))
        s.size, s.phi = trace.step_sizes[t], trace.learner.band.positive
        if trace.weights is not None:
            s.w, s.w2 = trace.weights[t : t + 2]
        if trace.covariances is not None:
            before, after = trace.covariances[t : t + 2]
            s.v, s.v2 = x @ before @ x, x @ after @ x
            assert np.linalg.eigvalsh(after).min() > 0
            assert np.linalg.eigvalsh(before - after).min() > -1e-12
        assert INVARIANTS[key](s), f"step {t + 1}"


@every_learner
def test_the_same_seed_gives_the_same_trace_and_inputs_stay_untouched(key):
    X, y = two_clouds()
    X.flags.writeable = y.flags.writeable = False
    learner = LEARNERS[key]()
    state = dict(vars(learner))
    first = train(learner, X, y, passes=2, shuffle=True, seed=5)
    second = train(learner, X, y, passes=2, shuffle=True, seed=5, explain=True)
    assert vars(learner) == state
    assert_array_equal(first.order, second.order)
    assert_array_equal(first.scores(X), second.scores(X))


def evaluate(text, values):
    """Work out a line of the arithmetic as a student would, from the text that is shown."""
    text = re.sub(r"\|(\{\w+\})\|", r"abs(\1)", text)
    text = PLACEHOLDER.sub(
        lambda found: f"values['{found[1]}']" + found[0][len(found[1]) + 1 : -1], text
    )
    text = re.sub(r"ᵀ·(.*)·", r"@\1@", text)
    for sign, python in {"·": "*", "⊙": "*", "−": "-", "²": "**2", "⁴": "**4", "√": "sqrt"}.items():
        text = text.replace(sign, python)
    functions = {"max": np.maximum, "sqrt": np.sqrt, "ln": np.log, "exp": np.exp, "sign": np.sign}
    return eval(text, functions, {"values": values})


@pytest.mark.parametrize(
    ("key", "params", "bias"),
    [(key, {}, True) for key in LEARNERS]
    + [(key, {}, False) for key in ONLINE]
    + [
        (key, {"shrink_bias": False}, True)
        for key in ONLINE
        if "shrink_bias" in LEARNERS[key].params
    ],
)
def test_the_arithmetic_on_screen_gives_the_next_weights(key, params, bias):
    X, y = two_clouds(30, apart=0.9, seed=1)
    trace = train(LEARNERS[key](**params), X, y, bias=bias, explain=True)
    workings = trace.workings
    for t in range(trace.steps):
        values = workings.constants | {name: rows[t] for name, rows in workings.values.items()}
        checked = set()
        for line in workings.lines:
            names = [name for name, _ in PLACEHOLDER.findall(line.text)]
            if line.when == ("stays" if trace.updated[t] else "moves"):
                continue
            if any(np.isnan(values[name]).any() for name in names):
                continue
            *_, numbers, result = ["", *line.text.split(",   ")[-1].split(" = ")]
            if "{" in numbers:
                assert_allclose(evaluate(numbers, values), evaluate(result, values), atol=1e-9)
            checked.add(line.topic)
        assert "step" in checked and checked & {"weights", "coefficient"}
        if "w_next" in values:
            shown = values.get("mean_next", values["w_next"])
            assert_array_equal(shown, trace.weights[t + 1])


@every_learner
def test_the_lit_lines_are_those_that_ran(key):
    trace = train(LEARNERS[key](), *two_clouds(), explain=True)
    source, paths = trace.workings.source, trace.workings.paths
    assert source[0].startswith("def update") and len(source) <= 13
    for updated, path in zip(trace.updated, trace.workings.path_of_step, strict=True):
        last = source[paths[path][-1]].strip()
        assert last.startswith("return")
        assert last == "return step" or last.startswith("return 0.0") != updated


def awkward(name):
    random = np.random.RandomState(0)
    X, y = random.randn(100, 2), random.choice([-1, 1], 100)
    return {
        "random labels": (X, y),
        "opposite duplicates": (np.tile(X[:1], (100, 1)), np.resize([1, -1], 100)),
        "zero vector": (X * (np.arange(100) % 3 > 0)[:, None], y),
        "tiny": (X * 1e-6, y),
        "huge": (X * 1e6, y),
    }[name]


@every_learner
@pytest.mark.parametrize(
    "name", ["random labels", "opposite duplicates", "zero vector", "tiny", "huge"]
)
def test_awkward_data_stays_finite_for_20000_steps(key, name):
    X, y = awkward(name)
    learner = LEARNERS[key]()
    bias = name != "zero vector" or not learner.is_online
    trace = train(learner, X, y, passes=200, shuffle=True, bias=bias)
    curves = measure(trace, steps=np.linspace(0, trace.steps, 20).astype(int))
    assert np.isfinite(trace.scores(X)).all() and np.isfinite(curves["objective"]).all()
    if learner.is_gaussian and name not in ("tiny", "huge"):
        assert np.abs(trace.weights).max() < 20


@pytest.mark.parametrize("key", ["kernel_perceptron", "kernel_pa", "smo"])
@pytest.mark.parametrize("kernel", ["linear", "poly"])
@pytest.mark.parametrize("name", ["opposite duplicates", "tiny", "huge"])
def test_the_other_kernels_stay_finite_too(key, kernel, name):
    X, y = awkward(name)
    trace = train(LEARNERS[key](kernel=kernel), X, y, passes=10, max_steps=3000)
    assert np.isfinite(trace.scores(X)).all()


@pytest.mark.parametrize("key", ONLINE)
@pytest.mark.parametrize("n", [1, 5])
def test_one_point_or_one_class_is_enough(key, n):
    X = two_clouds(n)[0] + 3
    assert (train(LEARNERS[key](), X, -np.ones(n), passes=3).scores(X) < 0).all()


@every_learner
def test_curves_match_a_naive_count(key):
    X, y = two_clouds(30, apart=0.8)
    held_out = two_clouds(50, apart=0.8, seed=9)
    trace = train(LEARNERS[key](), X, y, passes=2)
    curves = measure(trace, held_out)
    assert_array_equal(curves.steps, np.arange(trace.steps + 1))
    for step in range(0, trace.steps + 1, 7):
        said = np.where(trace.scores(held_out[0], step) >= 0, 1, -1)
        assert curves["error"][step] == np.mean(np.where(trace.scores(X, step) >= 0, 1, -1) != y)
        assert curves["held_out"][step] == np.mean(said != held_out[1])
        assert curves["recall_positive"][step] == np.mean(said[held_out[1] > 0] == 1)
        assert curves["support"][step] == trace.ringed(step).sum()
