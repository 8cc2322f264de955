"""The player with many features and many classes."""

import numpy as np
from sklearn.metrics import confusion_matrix

from marginlab.experiment.link import from_link

IRIS = "?algo=multi_perceptron&data=iris&all_features=1&all_classes=1&standardise=1&hold_out=0.3"


def test_the_scores_the_sentence_and_the_matrix_are_those_of_the_step(alone):
    experiment = from_link(IRIS)
    trace, points = experiment.run(), experiment.points
    step = int(np.flatnonzero(trace.updated)[3]) + 1
    alone.open(f"{IRIS}&step={step - 1}")
    alone.press("ArrowRight")
    scores, i = trace.sample_scores[step - 1], trace.order[step - 1]
    shown = alone.page.locator("dd[data-topic=score] b").all_inner_texts()
    assert np.allclose([float(each[2:].replace("−", "-")) for each in shown], scores, rtol=1e-3)
    own, said = points.classes[int(trace.y[i])], points.classes[scores.argmax()]
    assert f"of {own} are pulled towards x, and those of {said}" in alone.text(".ml-sentence")

    alone.click("Confusion matrix")
    unseen = points.held_out
    counts = confusion_matrix(unseen.y, trace.scores(unseen.X, step).argmax(axis=1))
    cells = alone.page.locator(".ml-confusion tbody td").all_inner_texts()
    assert cells == [str(count) for count in counts.ravel()]
    assert not alone.page.locator("[data-action=draw]").count()
    assert not alone.overflowing()


def test_adaline_says_when_its_step_overshoots(alone):
    link = "?algo=adaline&data=own&points=2_2_1~1_0_-1&shuffle=0&step=1&eta="
    alone.open(f"{link}0.5")  # η‖x‖² = 4.5
    assert "overshoots its label, and makes it 4.5" in alone.text(".ml-sentence")
    alone.open(f"{link}0.1")
    assert "towards its label" in alone.text(".ml-sentence")
