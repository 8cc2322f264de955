"""What each scene says about its run is true of that run."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from marginlab.analysis.separation import is_separable
from marginlab.experiment.link import from_link
from marginlab.lecture.runs import experiments_of
from marginlab.lecture.script import scenes
from marginlab.player.packing import pack
from marginlab.text import LANGUAGES
from marginlab.views.linked import linked_page
from tests.decks import bundled_show

SCENES = {scene.id: scene for scene in scenes()}


class RunAtBeat:
    """One run as a beat shows it. Curves read as attributes, at the beat's step."""

    def __init__(self, experiment, beat):
        self.experiment, self.trace = experiment, experiment.run()
        trace, self.points = self.trace, experiment.points
        at = beat.ask or beat.at
        self.step = trace.steps if at == "end" or not trace.learner.is_online else at
        self.curves = self.points.measure(trace, np.array([self.step]))
        self.t = self.step - (0 if beat.phase else 1)  # the index of the sample in focus
        self.x, self.y = trace.X[trace.order[self.t]], trace.y[trace.order[self.t]]
        self.before, self.after = (self.y * trace.scores(self.x, self.t + k)[0] for k in (0, 1))
        self.updated, self.mistakes = trace.updated[self.t], trace.mistakes[: self.step].sum()
        if trace.weights is not None:
            self.w, self.change = trace.weights[self.step], np.diff(trace.weights, axis=0)[self.t]

    def __getattr__(self, curve):
        return self.curves[curve][0]


def shown(scene, number, **values):
    beat = SCENES[scene].beats[number - 1]
    pictures = [RunAtBeat(one.with_values(**values), beat) for one in experiments_of(beat)]
    return pictures if len(pictures) > 1 else pictures[0]


def over_seeds(scene, number, read, seeds=30, **values):
    """(seeds, pictures)."""
    runs = [shown(scene, number, seed=seed, **values) for seed in range(seeds)]
    return np.array([[read(picture) for picture in pictures] for pictures in runs])


def test_learning_from_examples():
    assert shown("opening", 1).error == 0 and shown("map", 2).held_out < 0.02
    spam = shown("spam", 2)
    assert spam.error == 0 and spam.trace.scores([1, 4])[0] > 0
    assert shown("by-hand", 1).error > 0 == shown("by-hand", 3).error
    batch, online = shown("online", 2)
    assert batch.error == 0 and online.updated and shown("online", 3)[1].updated


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_real_filter_agrees_with_the_words_that_were_taught(language):
    (scene,) = (scene for scene in scenes(language) if scene.id == "spam")
    trace = linked_page(scene.beats[-1].links[0]).subject.run()
    weights, (work, sales) = trace.word_weights(), scene.words
    assert max(map(weights.get, work)) < -0.04 and min(map(weights.get, sales)) > 0.04
    assert trace.predict(scene.sample) == 1
    assert [sum(word in scene.sample.lower() for word in words) for words in (work, sales)] == [
        1,
        4,
    ]


def test_a_slide_shows_the_last_move_only_where_its_beat_names_that_step():
    sent = {
        scene["id"]: scene["pictures"][0]["runs"] for scene in bundled_show("talk", "en")["scenes"]
    }
    assert all(run["endsOnMove"] for run in sent["bad-label"] + sent["capped"])
    assert not any("endsOnMove" in run for run in sent["support"] + sent["perceptron-code"])


def test_the_perceptrons_cases():
    right, missed_positive, missed_negative = (shown("three-cases", k) for k in (1, 2, 3))
    assert right.before > 0 and not right.change.any() and right.w.tolist() == [2, -1, 0]
    assert (missed_positive.y, missed_negative.y) == (1, -1)
    for wrong in (missed_positive, missed_negative, shown("tip-to-tail", 2)):
        assert wrong.before < 0
        assert_allclose(wrong.change[:2], wrong.y * wrong.x)
    assert shown("tip-to-tail", 2).y == 1 and shown("tip-to-tail", 3).error == 0
    assert not shown("tip-to-tail", 4).trace.updated[4:].any()
    losses = shown("perceptron-loss", 1).trace.sample_losses
    assert losses[0] == 0 and losses[1] == -shown("perceptron-loss", 2).before > 0
    assert shown("perceptron-code", 1).updated and not shown("perceptron-code", 2).updated
    assert shown("perceptron-code", 4).trace.status == "converged"


def test_the_svm_keeps_its_distance():
    stopped, _ = shown("perceptron-and-svm", 1)
    perceptron, svm = shown("perceptron-and-svm", 2)
    assert stopped.error == 0 and (stopped.w == perceptron.w).all() and svm.gap > perceptron.gap
    bent = shown("perceptron-and-svm", 3)
    assert bent.error < 0.03 and not is_separable(bent.points, True)
    a, b, c = shown("best-line", 3)
    assert a.error == b.error == c.error == 0
    assert b.gap > max(a.gap, c.gap) and b.held_out < min(a.held_out, c.held_out)


def test_margins_and_support_vectors():
    margin = shown("margin", 3)
    assert margin.error == 0 and margin.support > 2
    assert margin.width == pytest.approx(1 / np.hypot(*margin.w[:2]))
    assert np.diff([shown("two-dials", 1, margin=m).support for m in (0.1, 1, 10)]).min() > 0
    assert not shown("two-dials", 1, margin=0).w.any()
    assert np.diff([shown("two-dials", 2, alpha=a).width for a in (0.001, 0.1, 1)]).min() > 0
    whole, without_others, without_support = (shown("support", k) for k in (1, 2, 3))
    assert whole.support == 2 and len(without_others.points) == len(whole.points) - 6
    assert_allclose(without_others.w, whole.w, atol=1e-5)
    assert whole.trace.alphas[SCENES["support"].beats[2].without[0] - 1] > 0
    assert np.abs(without_support.w - whole.w).max() > 0.1
    inside, outside, question = (shown("svm-code", k) for k in (1, 2, 3))
    assert inside.updated and not outside.updated and 0 < question.before < 1
    assert_allclose(outside.change / outside.w, outside.change[0] / outside.w[0])
    low, high = (shown("soft-margin", 2, C=C) for C in (0.01, 10))
    assert not is_separable(low.points, True)
    assert low.width > high.width and low.support > high.support


def test_pa_makes_the_least_change():
    assert not shown("pa-problem", 1).updated
    assert shown("pa-problem", 3).after == pytest.approx(1)
    stays, moves = shown("stays-and-moves", 4)
    assert stays.before > 1 and not stays.change.any() and moves.before < 0
    assert (stays.trace.weights[0] == moves.trace.weights[0]).all()
    assert np.linalg.norm(moves.change) == pytest.approx((1 - moves.before) / np.hypot(*moves.x))
    passive, aggressive, question = (shown("pa-code", k) for k in (1, 2, 3))
    assert not passive.updated and aggressive.updated and question.updated and question.before > 0
    pa, mira = shown("mira", 2)
    assert pa.before == mira.before < 0 and [pa.after, mira.after] == pytest.approx([1, 0])
    assert np.linalg.norm(mira.w) < np.linalg.norm(pa.w)
    assert np.linalg.norm(pa.change) > np.linalg.norm(mira.change)
    assert "PA goes further" in SCENES["mira"].beats[1].say


def test_pa_is_fast_and_credulous():
    _, svm, pa = shown("race", 1)
    assert svm.updated and svm.after < 0 and pa.after == pytest.approx(1)
    perceptron, svm, pa = shown("race", 2)
    assert pa.mistakes < perceptron.mistakes < svm.mistakes
    assert all(each.held_out < 0.02 and each.before < 0 for each in shown("bad-label", 1))
    perceptron, svm, pa = shown("bad-label", 2)
    assert pa.held_out > perceptron.held_out > 0.2 and svm.held_out < 0.01

    # Over whole noisy runs the two are level: their paired difference is within its error.
    errors = over_seeds("bad-label", 2, lambda run: run.held_out, flip=(), noise=0.1, shuffle=True)
    difference = errors[:, 2] - errors[:, 0]
    assert abs(difference.mean()) < 2 * difference.std() / np.sqrt(len(difference))


def test_the_relatives():
    assert shown("capped", 1).held_out < 0.01 and shown("capped", 2).held_out < 0.01
    assert shown("capped", 1, C=1).held_out > 0.3
    cw = shown("confidence", 4)
    assert cw.error == 0 and cw.experiment.training.passes == 1
    assert cw.trace.updated[:3].all() and np.diff(np.linalg.det(cw.trace.covariances[:4])).max() < 0
    cw, arow, scw = shown("arow", 1)
    assert cw.held_out > 0.14 and 0.1 <= arow.held_out < 0.11 and 0.1 <= scw.held_out < 0.11
    assert np.trace(cw.trace.covariances[-1]) < 1e-6


def test_each_remedy_helps():
    perceptron, fobos, logistic = shown("what-to-try", 1)
    assert perceptron.held_out > max(fobos.held_out, logistic.held_out)
    spreads = over_seeds("what-to-try", 1, lambda run: run.held_out).std(axis=0)
    assert spreads[1] < spreads[0] / 2
    svm, arow = shown("path", 2)
    assert arow.mistakes < svm.mistakes / 3
    for beat in (1, 2):
        before, after = shown("imbalance", beat)
        assert before.recall_positive < 0.7 and after.recall_positive > before.recall_positive + 0.1
        assert 0 < before.recall_negative - after.recall_negative < 0.1
        before, after = shown("noise", beat)
        assert before.held_out > 0.25 and round(after.held_out, 2) == (0, 0.2)[beat - 1]
    for beat in (1, 2, 3, 4):
        before, after = shown("not-linear", beat)
        assert before.held_out > 0.3 and after.held_out < 0.01
        assert beat == 4 or is_separable(after.points, True)


@pytest.mark.parametrize(
    ("scene", "beat", "measure"),
    [
        ("perceptron-and-svm", 2, "gap"),
        ("race", 2, "mistakes"),
        ("bad-label", 2, "held_out"),
        ("arow", 1, "held_out"),
        ("what-to-try", 1, "held_out"),
        ("path", 2, "mistakes"),
        ("imbalance", 1, "recall_positive"),
        ("noise", 2, "held_out"),
    ],
)
def test_seeds_are_typical_not_lucky(scene, beat, measure):
    others = over_seeds(scene, beat, lambda run: getattr(run, measure))
    low, high = np.nanpercentile(others, [15, 85], axis=0)
    chosen = [getattr(picture, measure) for picture in shown(scene, beat)]
    assert (low <= chosen).all() and (chosen <= high).all()


def test_each_chapter_has_a_question_whose_answer_is_in_the_trace():
    questions = {}
    for scene, sent in zip(scenes(), bundled_show("talk", "en")["scenes"], strict=True):
        for number, beat in enumerate(scene.beats, start=1):
            if beat.ask:
                (answer,) = (press["answer"] for press in sent["beats"] if "answer" in press)
                questions[scene.chapter] = shown(scene.id, number), answer
    assert questions.keys() == {scene.chapter for scene in scenes()}
    for picture, answer in questions.values():
        (a, b, _), (c, d, _) = picture.w - picture.change, picture.w
        assert answer == (0 if not picture.updated else 1 if a * d - b * c < 0 else 2)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_lecture_is_whole_in_each_language(language):
    show = bundled_show("talk", language)
    assert len(pack(show)) < 5e6
    for ours, english in zip(scenes(language), scenes(), strict=True):
        assert [experiments_of(replace(beat, points="")) for beat in ours.beats] == [
            experiments_of(replace(beat, points="")) for beat in english.beats
        ]
        assert [len(row) for row in ours.table] == [len(row) for row in english.table]
    for scene in show["scenes"]:
        assert len(scene["beats"]) <= 12 and scene["notes"]
        assert all(beat["say"] for beat in scene["beats"])  # or the last one's would stay
        for picture in scene["pictures"]:
            run = picture["runs"][picture["sweep"]["chosen"] if "sweep" in picture else 0]
            link = picture["links"][0]
            linked = linked_page(link).subject if "corpus=" in link else from_link(link)
            assert (linked.run().updated == run["updated"]).all()


def test_every_page_of_the_talk_with_content_is_covered():
    covered = set()
    for scene in scenes():
        first, *last = map(int, scene.pages.split("–"))
        covered |= set(range(first, max([first, *last]) + 1))
    assert covered == set(range(1, 38)) - {9, 10, 14, 15, 16, 23, 24, 31}


def test_no_arrow_is_named_with_a_learning_rate_before_there_is_one():
    sent = {scene["id"]: scene for scene in bundled_show("talk", "en")["scenes"]}
    for scene in ("three-cases", "tip-to-tail"):
        assert sent[scene]["pictures"][0]["runs"][0]["stepLabel"] == "yx"
