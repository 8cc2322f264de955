"""What the first screen, the tour and the gallery say about their runs is true of those runs."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.svm import SVC

from learners import EVERY_LEARNER
from marginlab.analysis.separation import is_separable
from marginlab.data import SOURCES
from marginlab.experiment.first_run import FIRST_RUN, FIRST_STEP
from marginlab.experiment.link import from_link
from marginlab.figures.engine import evaluate
from marginlab.homework.courses import COURSES
from marginlab.lecture.runs import experiments_of
from marginlab.lecture.script import scenes
from marginlab.shows.experiments import single_show
from marginlab.text import LANGUAGES, catalogue
from tests.decks import bundled_show
from tests.marginlab.test_lecture import RunAtBeat


def shown(deck, name, number=1):
    (scene,) = (scene for scene in scenes(deck=deck) if scene.id == name)
    beat = scene.beats[number - 1]
    pictures = [RunAtBeat(one, beat) for one in experiments_of(beat)]
    return pictures if len(pictures) > 1 else pictures[0]


def angle(first, second):
    return abs(np.angle(complex(*first[:2]) / complex(*second[:2]), deg=True))


def test_the_first_run_opens_on_a_swing_with_few_rings_and_a_slider_that_turns_the_line():
    trace = FIRST_RUN.run()
    w, slider = trace.weights[FIRST_STEP], FIRST_RUN.learner.active_params[0].name
    signed = trace.y * trace.scores(trace.X, FIRST_STEP)
    assert (signed < 0).sum() == (signed <= 1).sum() == 2 and trace.updated[FIRST_STEP:].sum() > 5
    assert trace.mistakes[FIRST_STEP - 1] and angle(trace.weights[FIRST_STEP - 1], w) > 20
    for value in (0.03, 0.2):
        assert angle(FIRST_RUN.with_value(slider, value).run().weights[FIRST_STEP], w) > 8
    assert (trace.y * trace.scores(trace.X) > 0).all()


def test_the_tours_perceptron():
    assert is_separable(shown("start", "your-line").points, True)
    mistake, mended = shown("start", "mistake"), shown("start", "mistake", 2)
    assert (mistake.trace.order[mistake.t] + 1, mistake.y) == (9, 1) and mistake.error >= 0.4
    assert mended.t == mistake.t and mended.before < 0 < mended.after

    asked = shown("start", "predict")
    assert (asked.trace.order[asked.t] + 1, asked.y) == (13, 1) and asked.before < 0 < asked.after
    old, new = (-(w[0] * asked.x[0] + w[2]) / w[1] for w in (asked.w - asked.change, asked.w))
    (answer,) = (
        b for s in bundled_show("start", "en")["scenes"] for b in s["beats"] if "answer" in b
    )
    assert new > old and answer["choices"][answer["answer"]] == "It moves up"

    assert asked.error * 20 == 1 and (asked.trace.scores(asked.points.X, 20) > 0).sum() == 11

    done = shown("start", "predict", 2)
    assert done.error == 0 and done.gap < 0.1 and not done.trace.updated[done.step :].any()


def test_the_tours_svm_and_its_end_on_the_first_run():
    pushed = shown("start", "margin", 2)
    assert pushed.trace.order[pushed.t] + 1 == 4 and 0 < pushed.before < min(1, pushed.after)
    svm = shown("start", "support")
    assert svm.gap > 2 * shown("start", "predict", 2).gap and svm.support == 2
    signed = svm.trace.sample_scores * svm.trace.y[svm.trace.order]
    assert (svm.trace.updated == (signed < 1)).all() and svm.trace.updated[signed > 0].any()
    loss = svm.points.measure(svm.trace)["objective"]
    assert loss[10:].max() < loss[1] / 5 and np.ptp(loss[10:]) < 0.05
    last = shown("start", "onward", 2)
    assert (last.experiment, last.step) == (FIRST_RUN, FIRST_STEP)


def stated():
    """For each question, the numbers that its answer has to give, once its other claims hold."""
    perceptron, svm = shown("questions", "right")
    assert perceptron.error == svm.error == 0
    yield "right", [f"{svm.gap:.2f}", f"{perceptron.gap:.2f}"]

    hard = shown("questions", "support")
    held = hard.trace.alphas > 0
    alone = SVC(kernel="linear", C=1e9).fit(hard.trace.X[held], hard.trace.y[held])
    assert held.sum() == 2
    assert_allclose([*alone.coef_[0], *alone.intercept_], hard.w, atol=1e-2)
    yield "support", [f"{(~held).sum()}"]

    runs = [shown("questions", "narrow").trace, from_link("data=blobs").run()]
    assert all(trace.status == "converged" for trace in runs)
    yield "narrow", [f"{trace.updated.sum()} " for trace in runs]

    points = shown("questions", "bias").points
    assert is_separable(points, True) and not is_separable(points, False)
    yield "bias", []

    xor, product = shown("questions", "xor"), shown("questions", "product")
    assert not is_separable(xor.points, True) and xor.trace.updated[-20:].any()
    yield "xor", []
    assert product.error == 0 and product.trace.updated.sum() == 2
    assert_allclose(product.points.X[:, 1], xor.points.X.prod(axis=1), atol=0.01)
    yield "product", []

    rings, turn = shown("questions", "kernel"), np.linspace(0, 2 * np.pi, 50)
    around = 2.4 * np.column_stack([np.cos(turn), np.sin(turn)])
    assert rings.error == 0 and (rings.trace.scores(around) < 0).all()
    yield "kernel", []

    smooth, tight = shown("questions", "overfit")
    assert tight.error == 0
    yield "overfit", [f"{each.held_out:.0%}" for each in (smooth, tight)]

    pa = shown("questions", "bad-label")
    assert pa.trace.order[pa.t] == np.flatnonzero(pa.points.y > 0)[-1]  # the outlier
    before = pa.points.measure(pa.trace)["error"][pa.t]
    assert pa.after == pytest.approx(1)
    yield "bad-label", [f"{before:.1%}", f"{pa.error:.1%}"]
    same, capped = shown("questions", "cap")
    assert (same.w == pa.w).all() and capped.updated and capped.error == before
    yield "cap", [f"{capped.error:.1%}"]

    soft, firm = shown("questions", "cost")
    assert (soft.error * len(soft.points), firm.error) == (1, 0)
    assert round(soft.width / firm.width) == 9
    yield "cost", []

    rare = shown("questions", "rare")
    blue = rare.points.X[rare.points.y > 0]
    assert len(blue) * 10 == len(rare.points) and (rare.trace.scores(blue) < 0).mean() > 0.5
    yield "rare", [f"{1 - rare.error:.0%}"]


def test_every_answer_in_the_gallery():
    numbers = dict(stated())
    for language in LANGUAGES:
        questions = scenes(language, "questions")
        assert [scene.id for scene in questions] == list(numbers)
        for scene in questions:
            words = scene.headline + scene.beats[0].say
            assert [number for number in numbers[scene.id] if number not in words] == []


def test_a_questions_link_is_the_run_in_its_picture():
    for scene, sent in zip(
        scenes(deck="questions"), bundled_show("questions", "en")["scenes"], strict=True
    ):
        (picture,) = sent["pictures"]
        linked = from_link(picture.get("race", picture["links"][0]))
        assert linked.each() == experiments_of(scene.beats[0])


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_learner_and_every_source_says_what_it_is_for(language):
    keys = [f"learner.{key}.for" for key in EVERY_LEARNER]
    keys += [f"source_about.{key}" for key in SOURCES]
    assert all(0 < len(catalogue(language)(key)) <= 55 for key in keys)


UNEXPLAINED = """show.runs.flatMap((run) => {
  const glossary = load("core/glossary.js").glossaryOf({ ...show, runs: [run] });
  const lines = run.workings.lines.map(({ text }) => text.replace(/{.*?}/g, "0"));
  const texts = [run.stepLabel, ...lines];
  const rest = texts.flatMap((text) => glossary.split(text, true)).filter(({ says }) => !says);
  return rest.flatMap(({ text }) => text.match(/[\\p{Ll}\\p{Lu}]+/gu) ?? []);
})"""


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_glossary_has_every_symbol_and_measure(language):
    text, small = catalogue(language), from_link("n=6")
    singles = [replace(small, learners=(kind(),)) for kind in EVERY_LEARNER.values()]
    courses = [replace(small, training=training) for training in COURSES.values()]
    shows = [single_show(each, text) for each in [*singles, *courses]]
    show = {**shows[0], "runs": [each["runs"][0] for each in shows]}
    assert set(evaluate(show, UNEXPLAINED)) <= {"max", "min", "ln", "exp", "sign", "mean"}
    bare = """Object.entries(show.text)
      .filter(([key]) => /^(measure|label|topic)\\./.test(key))
      .map(([_, words]) => words.replace("{point}", "1"))
      .map((words) => load("core/glossary.js").glossaryOf(show).split(words))
      .filter((pieces) => !pieces.some(({ says }) => says))"""
    assert evaluate(show, bare) == []


def test_a_letter_means_what_it_does_to_the_learner_on_screen():
    def meaning(link):
        show = single_show(from_link(f"{link}&n=6"), catalogue())
        return evaluate(show, 'load("core/glossary.js").glossaryOf(show).split("α")[0].says')

    assert "Regularisation" in meaning("algo=svm") and "coefficient" in meaning("algo=smo")


def test_a_learners_letter_is_not_found_at_the_start_of_a_hyphenated_word():
    show = single_show(from_link("algo=adaline&n=6"), catalogue())
    split = 'load("core/glossary.js").glossaryOf(show).split("an e-mail, and e")'
    assert [piece["text"] for piece in evaluate(show, split) if "says" in piece] == ["e"]
