"""The marked copy of `update` against Python's own tracing of the real one."""

import importlib.util
import linecache

import numpy as np
import pytest

from learners import EVERY_LEARNER, train, watching, workings
from marginlab.experiment.link import from_link

OWN = """
from learners import LinearLearner


class Own(LinearLearner):
    def update(self, x, y, rate=2.0):
        '''Loops, an early way out, and `super`.'''
        if y * super().score(x) > 0:
            return 0.0
        for k in range(3):
            if x[k] < 0:
                continue
            elif k == 2:
                break
            rate += 1
        self.w = self.w + rate * y * x
        return rate
"""


def both(run, monkeypatch):
    marked = run()
    monkeypatch.setattr(workings, "marked", lambda *_: None)
    return marked, run()


def lines_of(trace):
    return [trace.workings.paths[path] for path in trace.workings.path_of_step]


@pytest.mark.parametrize("key", EVERY_LEARNER)
def test_marks_see_what_tracing_sees(key, monkeypatch):
    assert watching.marked(EVERY_LEARNER[key]().update, (), [])
    experiment = from_link(f"algo={key}&data=overlap&n=40&passes=3")
    marked, traced = both(lambda: experiment.run(explain=True), monkeypatch)
    assert lines_of(marked) == lines_of(traced)
    np.testing.assert_equal(marked.workings.values, traced.workings.values)
    np.testing.assert_equal(marked.step_sizes, experiment.run().step_sizes)


@pytest.fixture
def own(tmp_path):
    (file := tmp_path / "own.py").write_text(OWN)
    spec = importlib.util.spec_from_file_location("own", file)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    points = from_link("data=overlap&n=40").points
    watching.marked_code.cache_clear()
    return file, module.Own(), points.X, points.y


def test_a_users_rule_with_loops_is_marked_too(own, monkeypatch):
    _, learner, X, y = own
    assert watching.marked(learner.update, (), [])
    marked, traced = both(lambda: train(learner, X, y, explain=True), monkeypatch)
    assert lines_of(marked) == lines_of(traced) and len(marked.workings.paths) > 2


def test_a_file_that_was_edited_since_its_import_is_not_run(own):
    file, learner, X, y = own
    file.write_text(OWN.replace("rate += 1", "rate += 50"))
    linecache.checkcache()
    explained = train(learner, X, y, explain=True)
    np.testing.assert_equal(explained.weights, train(learner, X, y).weights)
