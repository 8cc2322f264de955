"""The diagnosis blames only what is wrong, and offers only what helps."""

import pytest

from marginlab.analysis.diagnosis import diagnose, error_of, remedies_for
from marginlab.experiment.link import from_link


def findings(link):
    return {finding.topic: finding for finding in diagnose(from_link(link))}


def offers(link):
    return [remedy for finding in findings(link).values() for remedy in finding.remedies]


def test_a_kernel_that_has_solved_xor_has_nothing_wrong():
    assert {finding.verdict for finding in findings("algo=kernel_pa&data=xor").values()} == {"fine"}
    assert not offers("algo=kernel_pa&data=xor")


@pytest.mark.parametrize("cloud", ["rings", "moons", "xor"])
def test_a_curved_class_is_not_blamed_on_its_labels(cloud):
    verdicts = [findings(f"data={cloud}&seed={seed}")["conflicts"].verdict for seed in range(6)]
    assert verdicts == ["fine"] * 6
    assert findings(f"data={cloud}&noise=0.1")["conflicts"].verdict == "found"


def test_places_that_hold_both_labels_are_counted():
    found = findings("data=own&points=0_0_1~0_0_-1~1_1_1~2_2_-1")["conflicts"]
    assert found.values == {"outvoted": 0, "twins": 1}


def test_memorising_is_not_a_remedy():
    link = "algo=kernel_pa&data=breast_cancer"
    assert {remedy.key for remedy in offers(link)}.isdisjoint({"squares", "product"})
    assert error_of(from_link(link + "&features=squares")) > error_of(from_link(link))


def test_points_too_few_to_hold_out_get_findings_but_no_promise():
    link = "data=own&points=3_3_1~4_3_1~1_1_-1&bias=0"
    assert findings(link)["separability"].verdict == "no_bias" and not offers(link)


def test_a_way_out_of_trouble_has_to_lead_out():
    experiment = from_link("algo=smo&kernel=linear&C=1e6&data=overlap")
    assert [remedy.key for remedy in remedies_for(experiment, "iteration_cap")] == ["soften"]


def test_remedies_past_the_limit_are_counted_and_not_offered(monkeypatch):
    whole = findings("data=rings")["separability"]
    monkeypatch.setattr(
        "marginlab.analysis.diagnosis.MAX_TRIAL_WORK", 4 * 180
    )  # AROW counts thrice
    limited = findings("data=rings")["separability"]
    assert (whole.untried, len(whole.remedies)) == (0, 3)
    assert (limited.untried, limited.remedies) == (3, whole.remedies[:1])


def test_a_remedy_for_a_run_that_never_ends_has_an_end():
    remedies = offers("data=rings&n=20&until_clean=1")
    assert remedies and all(remedy.experiment.least_steps <= 10_000 for remedy in remedies)
    assert not any(remedy.experiment.training.until_clean for remedy in remedies)
