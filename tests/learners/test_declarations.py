"""Learners declare what they can do, and nothing outside their package asks which one it has."""

import re
from inspect import getattr_static

import pytest

from learners import EVERY_LEARNER, LEARNERS
from marginlab.experiment.training import has_delta_form
from marginlab.shows.why import projecting
from tests.samples import ROOT

KEY = "[\"'](?:{})[\"']".format("|".join(EVERY_LEARNER))
CLASS = "|".join([*(kind.__name__ for kind in EVERY_LEARNER.values()), "KernelModel"])
ASKS_WHICH = re.compile(
    rf"(\bkey|\brule|\balgo|\"key\"\)) (===?|!==?|in|not in) \(?{KEY}"
    rf"|(isinstance|issubclass)\(.*\b({CLASS}|GradientLearner)\b"
    r"|startswith\(\"learners|vars\(.*\)\.get\(\"key\""
)


def test_nothing_outside_the_package_compares_a_key_or_a_class():
    patterns = ("marginlab/**/*.py", "pages/**/*.py", "web/**/*.js")
    files = [file for pattern in patterns for file in ROOT.glob(pattern)]
    lines = ((file.name, line) for file in files for line in file.read_text("utf-8").splitlines())
    assert len(files) > 200 and [each for each in lines if ASKS_WHICH.search(each[1])] == []


@pytest.mark.parametrize(
    ("claim", "keys"),
    [
        ("has_delta_form", {"perceptron"}),
        ("step_is_projection", {"pa", "pa1", "pa2", "arow"}),
        ("counts_steps", {"pegasos"}),
        ("judges_all_points", {"pocket", "batch_perceptron"}),
        ("divides_to_shrink", {"fobos_l2"}),
        ("has_fixed_target", {"arow"}),
        ("needs_pass_limit", {"pocket"}),
    ],
)
def test_a_claim_about_one_rule_does_not_pass_to_a_subclass_with_another_key(claim, keys):
    # What a whole family declares is no claim about one rule.
    own = {
        key: kind for key, kind in EVERY_LEARNER.items() if getattr_static(kind, claim) is not True
    }
    assert {key for key, kind in own.items() if getattr(kind(), claim)} == keys
    for key in keys:
        assert getattr(type("Same", (EVERY_LEARNER[key],), {})(), claim)
        assert not getattr(type("Other", (EVERY_LEARNER[key],), {"key": "other"})(), claim)


def test_a_subclass_keeps_its_parents_machinery_but_not_its_formula_or_picture():
    pocket, pa, perceptron = (
        type("Mine", (LEARNERS[key],), {})() for key in ("pocket", "pa1", "perceptron")
    )
    assert (pocket.predicts_with, pa.hinge_step) == ("pocket", "capped")
    assert not (pa.is_built_in or pa.own_key() or projecting(pa) or has_delta_form(perceptron))
