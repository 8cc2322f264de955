"""`marginlab.show`. The example notebook is run in JupyterLab, in `tests/browser`."""

import numpy as np
import pytest

import marginlab
from learners import LEARNERS, InputError, LinearLearner, train
from tests.samples import two_clouds

X, y = two_clouds(10)


class Doubler(LEARNERS["pa"]):
    def update(self, x, y):
        if y * self.score(x) <= 0:
            self.w = self.w + 2 * y * x


class Dice(LinearLearner):
    def update(self, x, y):
        self.w = self.w + np.random.rand() * y * x


def test_a_new_rule_is_shown_with_its_own_code_and_not_its_parent_s_formulas():
    (run,) = marginlab.show(train(Doubler(), X, y)).show["runs"]
    assert (run["name"], run["stepLabel"]) == ("Doubler", "Δw")
    assert "2 * y * x" in "".join(run["workings"]["source"])
    assert not any("τ" in line.text for line in run["workings"]["lines"])


def test_a_random_learner_is_shown_as_it_ran():
    trace = train(Dice(), X, y)
    np.testing.assert_array_equal(marginlab.show(trace).show["runs"][0]["weights"], trace.weights)


def test_a_class_without_source_is_still_shown():
    names = {"LinearLearner": LinearLearner}
    exec("class Bare(LinearLearner):\n def update(self, x, y): self.w = self.w + y * x", names)
    assert marginlab.show(train(names["Bare"](), X, y)).show["runs"][0]["steps"] == 10


@pytest.mark.parametrize("wrong", [[], "trace", LEARNERS["pa"](), [train(Doubler(), X, y)] * 5])
def test_anything_but_a_few_traces_is_refused(wrong):
    with pytest.raises(InputError, match="takes a trace"):
        marginlab.show(wrong)


def test_a_link_is_shown_at_its_own_step_and_in_its_own_language_unless_others_are_asked_for():
    linked = marginlab.show("algo=pa&n=5&step=2&lang=ja").show
    asked = marginlab.show("algo=pa&n=5&step=2", step=4, language="ja").show
    assert [(each["view"]["step"], each["language"]) for each in (linked, asked)] == [
        (2, "ja"),
        (4, "ja"),
    ]
