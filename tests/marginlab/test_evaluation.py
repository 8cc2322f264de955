"""How good a model is, in Python and in the player, against scikit-learn."""

import json

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit
from sklearn import metrics
from sklearn.linear_model import LogisticRegression, RidgeClassifier, SGDClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVC, LinearSVC
from sklearn.tree import DecisionTreeClassifier

import marginlab
from learners import InputError
from marginlab.analysis.appraisal import appraise, folds_of
from marginlab.analysis.evaluation import of_scores
from marginlab.export.subject import linked_subject
from marginlab.figures.engine import evaluate
from tests.learners.test_fitting import overlapping
from tests.picture.drawn import Drawn
from tests.views.tab import Tab

NEWTON = "algo=logistic_newton&passes=50&shrink_bias=0"
STAGED = """(() => {
  const { stage } = load("picture/figure.js").staged(show);
  stage.look({ step: stage.timeline.steps, ...%s });
  const ranking = load("core/evaluation.js").rankingOf(stage);
  const model = stage.modelOf(stage.run);
  const area = { left: 0, top: 0, right: 600, bottom: 400 };
  return {
    ...ranking.at(stage.cutoff), auc: ranking.auc, roc: ranking.roc,
    curve: ranking.precisionRecall,
    words: load("picture/why/index.js").drawWhy("evaluation", stage, area, 16).words,
    answer: stage.point.length && load("core/asking.js").answerOf(stage, model, stage.point),
  };
})()"""


def on_screen(link, **view):
    subject = linked_subject(link)
    return evaluate(subject.show(), STAGED % json.dumps(view)), subject.experiment


@pytest.mark.parametrize("scale", [1, 1e300])
@pytest.mark.parametrize("seed", range(4))
def test_tied_and_very_large_scores_are_measured_as_the_library_does(seed, scale):
    X, y = overlapping(seed)
    scores = X[:, 0].round() * scale
    found, said = of_scores(scores, y, scale), np.where(scores >= scale, 1, -1)
    assert found.confusion.tolist() == metrics.confusion_matrix(y, said).tolist()
    wanted = metrics.precision_recall_fscore_support(y, said, average="binary")[:3]
    assert_allclose([found.precision, found.recall, found.f1], wanted)
    assert_allclose(found.roc.T, metrics.roc_curve(y, scores, drop_intermediate=False)[:2])
    assert_allclose(found.auc, metrics.roc_auc_score(y, scores))
    assert_allclose(found.average_precision, metrics.average_precision_score(y, scores))


def test_a_measure_that_does_not_exist_gets_a_sentence():
    found = of_scores(np.array([-1.0, -2.0]), np.array([-1.0, -1.0]))
    assert np.isnan([found.precision, found.recall, found.auc]).all()
    assert "no precision" in str(found) and "no recall" in str(found)
    words = on_screen(f"{NEWTON}&data=overlap", cutoff=1e9)[0]["words"]
    assert "precision –" in words[0] and "no precision" in words[-1]


@pytest.mark.parametrize("counted", ["held_out", "training"])
@pytest.mark.parametrize(
    "link",
    [
        f"{NEWTON}&data=imbalanced",
        f"{NEWTON}&data=spiral&features=powers&power=8&standardise=1&alpha=0.01",
        f"{NEWTON}&data=iris&hold_out=0.3&features=powers&power=3&standardise=1&alpha=1",
        "algo=pa1&data=breast_cancer&all_features=1&hold_out=0.3&standardise=1",
        "algo=smo&data=moons&noise=0.1",
        "algo=kernel_pa&data=rings&features=bowl&noise=0.1",
        "algo=voted&data=overlap",
    ],
)
def test_the_panel_counts_the_points_that_it_names(link, counted):
    found, experiment = on_screen(link, cutoff=0.3, counted=counted)
    points = experiment.points.held_out if counted == "held_out" else experiment.points
    scores = experiment.run().scores(points.X)
    matrix = metrics.confusion_matrix(points.y, np.where(scores >= 0.3, 1, -1))
    assert found["confusion"] == matrix.ravel().tolist()
    assert_allclose(found["auc"], metrics.roc_auc_score(points.y, scores), atol=1e-4)
    recalls, precisions = np.transpose(found["curve"])
    wanted = metrics.average_precision_score(points.y, scores)
    assert_allclose(np.diff(recalls, prepend=0) @ precisions, wanted, atol=1e-4)
    assert f"{len(scores):,} {counted.replace('_', '-')}" in found["words"][1]
    assert ("accuracy 90%" in found["words"][-1]) == ("imbalanced" in link)


def test_the_panel_measures_texts_too():
    found, _ = on_screen("/words?algo=perceptron&passes=1")
    curves = linked_subject("/words?algo=perceptron&passes=1").show()["runs"][0]["curves"]
    assert_allclose(1 - found["accuracy"], curves["held_out"][-1])


@pytest.mark.parametrize("link", [f"{NEWTON}&data=overlap", "algo=smo&data=moons"])
def test_the_line_is_drawn_where_the_score_is_the_threshold(link):
    drawn = Drawn(f"{link}&cutoff=0.7", 10**6)
    moved, own = (drawn.corners(shape) for shape in drawn.shapes("boundary", "line"))
    assert_allclose(drawn.trace.scores(moved), 0.7, atol=0.02)
    assert_allclose(drawn.trace.scores(own), 0, atol=0.02)


@pytest.mark.parametrize("power", [1, 4])
def test_a_point_is_asked_in_own_units_and_answered_as_a_pipeline_does(power):
    link = f"{NEWTON}&data=wine&alpha=0.01"
    raw = linked_subject(link).experiment.points
    steps = PolynomialFeatures(power, include_bias=False), StandardScaler()
    fitted = make_pipeline(*steps, LogisticRegression(C=100 / len(raw), tol=1e-12, max_iter=9999))
    point = (raw.X.mean(axis=0) * 1.02).tolist()
    found, _ = on_screen(f"{link}&standardise=1&features=powers&power={power}", ask=point)
    wanted = fitted.fit(raw.X, raw.y).predict_proba([point])[0, 1]
    assert_allclose(found["answer"]["chances"], [wanted], atol=1e-5)


def test_standardised_weights_are_also_given_in_own_units():
    plain, scaled = (
        linked_subject(f"{NEWTON}&data=wine&standardise={flag}").show()["runs"][0] for flag in "01"
    )
    assert plain["resultLabel"] == scaled["resultLabel"] and "own units" in scaled["result"]
    assert not np.allclose(plain["weights"][-1], scaled["weights"][-1])


def test_each_fold_is_standardised_by_itself():
    link = f"{NEWTON}&data=breast_cancer&all_features=1&subsample=40&alpha=3"
    raw = linked_subject(link).experiment.points
    folds, wrong = folds_of(raw.y), np.empty(len(raw))
    for k in range(5):
        seen = folds != k
        model = make_pipeline(StandardScaler(), LogisticRegression(C=1 / 3 / seen.sum(), tol=1e-12))
        wrong[~seen] = model.fit(raw.X[seen], raw.y[seen]).predict(raw.X[~seen]) != raw.y[~seen]
    found = appraise(linked_subject(f"{link}&standardise=1").experiment)
    spread = np.std([wrong[folds == k].mean() for k in range(5)])
    assert_allclose([found.error, found.spread], [wrong.mean(), spread])


def test_a_class_that_a_fold_would_lack_gets_a_sentence():
    points = "~".join(f"{k}_{k % 3}_{1 if k == 0 else -1}" for k in range(12))
    sweep = linked_subject(f"/explore?{NEWTON}&data=own&points={points}&vary=alpha").show()["sweep"]
    assert "validation" not in sweep and "few" in sweep["note"]


@pytest.mark.parametrize(
    "model",
    [
        *(LogisticRegression(), LinearSVC(), RidgeClassifier(), SGDClassifier(random_state=0)),
        *(SVC(kernel=kernel) for kernel in ("linear", "rbf", "poly")),
    ],
    ids=str,
)
def test_a_model_of_the_library_keeps_its_scores_beside_our_runs(model):
    X, y = overlapping(d=2)
    names = np.where(y > 0, "yes", "no")
    trace = marginlab.from_sklearn(model.fit(X, names), X, names)
    assert_allclose(trace.scores(X), model.decision_function(X), atol=1e-9)
    assert_allclose(marginlab.evaluate(trace, X, names).error, 1 - model.score(X, names))
    assert "embed" in marginlab.show(trace).html


def test_a_model_that_is_not_linear_is_refused_by_name():
    X, y = overlapping()
    with pytest.raises(InputError, match="not this DecisionTreeClassifier"):
        marginlab.from_sklearn(DecisionTreeClassifier().fit(X, y), X, y)


def test_the_offers_lead_from_a_file_to_a_penalised_curve():
    X = np.random.RandomState(0).uniform(-1, 1, (90, 2)).round(4)
    y = np.random.RandomState(1).rand(90) < expit(12 * (0.6 - (X**2).sum(axis=1)))
    rows = "".join(f"{a},{b},{int(label)}\n" for (a, b), label in zip(X, y, strict=True))
    tab = Tab("/?data=own").use("upload").upload("upload.file", {"chips.txt": rows}).use("use")
    tab.use("Fit logistic regression").use("Use degree 6").use("λ = 1")
    features = PolynomialFeatures(6, include_bias=False).fit_transform(X)
    wanted = LogisticRegression(tol=1e-12, max_iter=9999).fit(features, y)
    final = tab.experiment.run().weights[-1]
    assert_allclose(final, np.append(wanted.coef_, wanted.intercept_), atol=1e-5)
