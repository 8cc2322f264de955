"""The stages of the sandbox's Python, run here without a browser."""

import json
import runpy

import numpy as np
import pytest
from numpy.testing import assert_allclose

from learners import LEARNERS
from learners.workings import source_of
from marginlab import check
from marginlab.coding import following, staged
from marginlab.experiment.link import from_link
from marginlab.experiment.own_learners import adopt
from marginlab.lecture.script import scenes
from marginlab.player.packing import pack
from marginlab.shows.editing import editing_of
from marginlab.text import catalogue

EDITABLE = [key for key, kind in LEARNERS.items() if editing_of(kind())]
STEP = "        self.w = self.w + self.eta * y * x\n        return self.eta\n"
SOLUTIONS = {
    "perceptron": {"    ...\n": "    if y * score <= 0:\n" + STEP},
    "svm": {
        "    ...\n": "    self.w = self.w * (1 - self.eta * self.alpha)\n",
        "if ...": "if y * score < self.margin",
    },
    "pa": {
        "loss = ...": "loss = max(0, 1 - y * (self.w @ x))",
        "tau = ...": "tau = loss / (x @ x)",
    },
    "logistic": {
        "...": "tau = self.eta / (1 + np.exp(y * (self.w @ x)))\n    self.w = self.w + tau * y * x",
        "return 0.0": "return tau",
    },
}


def stage(name, **message):
    body = json.dumps(message).encode()
    reply = staged(name, len(body).to_bytes(4, "little") + body, catalogue())
    assert pack(reply)
    return reply


def run(link, code, data=""):
    assert "data" in stage("prepare", link=link, data=data)
    return stage("run", code=code)


@pytest.mark.parametrize("key", EDITABLE)
def test_an_unchanged_rule_is_the_original_and_its_file_is_a_learner(key, tmp_path, monkeypatch):
    link, code = f"algo={key}&n=10", "\n".join(source_of(LEARNERS[key].update.__code__))
    assert "failure" not in run(link, code)
    shown = stage("show", race=True)
    own, original = shown["show"]["runs"]
    assert shown["differs"] == 0 and own["steps"] == 30
    assert_allclose(own["curves"]["error"], original["curves"]["error"])
    traced = from_link(link).run(explain=True).workings
    lit = [own["workings"]["paths"][k] for k in own["workings"]["pathOfStep"]]
    assert lit == [traced.paths[k] for k in traced.path_of_step]

    editing = editing_of(LEARNERS[key]())
    (tmp_path / "my_rule.py").write_text(editing["head"] + code + editing["tail"], "utf-8")
    kind = runpy.run_path(str(tmp_path / "my_rule.py"))["MyRule"]
    monkeypatch.setattr("marginlab.experiment.own_learners.LEARNERS", {})
    adopt(kind)
    assert key == "voted" or check(kind, key)


def test_a_new_rule_shows_its_own_numbers_and_is_not_called_wrong():
    code = "def update(self, x, y):\n    m = 7 * y\n    print(m)\n    self.w = self.w + m * x\n"
    printed = run("algo=pa&n=10&shuffle=0&passes=1", code)["printed"]
    shown, y = stage("show", race=False), from_link("n=10").points.y
    workings = shown["show"]["runs"][0]["workings"]
    assert printed == ["", *(f"{7 * each}\n" for each in y)]
    assert workings["lines"][2].text == "m = {v2}"
    assert_allclose(workings["values"]["v2"], 7 * y)
    assert shown["differs"] == 1 and "first differs" in shown["words"]


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ("    k = 0\n    return 1 / k", 3, "Line 3, in step 1: ZeroDivisionError"),
        ("    k = 4\n    return x[k]", 3, "k = 4"),
        ("    if y\n        pass", 2, "SyntaxError"),
        ("    while True:\n        k = 1", None, "never ends"),
        ("    while True:\n        print('x' * 99)", 3, "printed without end"),
        ("    np.ones(10**15)", 2, "more memory"),
        ("    self.w = self.w + y * x\n    return 0.0", 3, "returned 0"),
        ("    w = self.w + y * x\n    return 1.0", 0, "never changes"),
        ("    self.w = self.w + (y > 0) * x\n    return 1.0", 3, "weights stayed"),
        ("    return self.w * x", 2, "returns an array"),
        ("    self.w = None", 0, "has to be a NumPy array"),
        ("    self.w = self.w * np.nan", None, "NaN"),
    ],
)
def test_a_failure_names_its_line_and_the_next_run_works(body, line, words, monkeypatch):
    monkeypatch.setattr(following, "MOST_SECONDS", 0.3 if words == "never ends" else 60)
    reply = run("algo=pa&n=10", f"def update(self, x, y):\n{body}")
    assert words in reply["failure"] and line in (None, reply.get("line"))
    assert "printed" in stage("run", code="def update(self, x, y):\n    return 0")


@pytest.mark.parametrize("scene", scenes(deck="lab")[:-1], ids=lambda scene: scene.id)
def test_each_lab_fails_as_it_starts_and_passes_as_its_words_say(scene):
    (link,), code = np.atleast_1d(scene.beats[0].run), scene.starter
    assert "three dots" in run(str(link), code)["failure"]
    for gap, filled in SOLUTIONS[scene.id].items():
        code = code.replace(gap, filled)
    run(str(link), code, "overlap")
    assert (report := stage("check")).get("passed"), report


def test_a_slip_is_told_by_the_step_on_screen_and_a_wrong_return_does_not_pass():
    link, start = "algo=perceptron&n=20&tie=mistake", "def update(self, x, y):\n"
    run(link, start + "    if y * (self.w @ x) <= 0:\n" + STEP.replace("y * x", "x"))
    shown = stage("show", race=False)
    assert shown["differs"] > 1 and shown["show"]["runs"][0]["bound"] is None
    assert f"at step {shown['differs']}:" in stage("check")["verdict"]

    code = "\n".join(source_of(LEARNERS["svm"].update.__code__))
    run("algo=svm&n=20", code.replace("return 0.0", "return self.eta"))
    assert "what update returns" in stage("check")["verdict"]


def test_a_rule_may_choose_its_tie_but_not_leave_out_its_rate():
    code = "def update(self, x, y):\n    if y * (self.w @ x) <= 0:\n" + STEP
    run("algo=perceptron", code)
    assert stage("check")["passed"]
    run("algo=perceptron", code.replace("self.eta * y", "y"))
    assert "passed" not in (report := stage("check")) and "pass " not in report["verdict"]


def test_a_pasted_program_is_checked_with_its_own_conventions():
    code = """import numpy as np
def side(z):
    return 1 if z >= 0 else 0
def learn(X, t, epochs):
    w = np.zeros(X.shape[1] + 1)
    for x, target in list(zip(X, t)) * epochs:
        w += 0.5 * (target - side(w[0] + w[1:] @ x)) * np.append(1, x)
    return w
"""
    assert run("algo=perceptron", code)["isProgram"] and stage("check")["passed"]
    run("algo=perceptron", code.replace("+=", "-="))
    assert "passed" not in stage("check")


def test_a_name_that_lacks_its_self_is_told_so():
    code = "def update(self, x, y):\n    self.w = self.w + eta * y * x"
    assert "Write self.eta." in run("algo=perceptron", code)["failure"]
    assert "NameError" in run("algo=perceptron", code.replace("eta", "rate"))["failure"]
