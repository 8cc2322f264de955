import warnings

import numpy as np
import pytest

from learners import EVERY_LEARNER, LEARNERS, InputError
from marginlab import Experiment
from marginlab.data import SOURCES
from marginlab.data.preparation import Preparation
from marginlab.experiment import Training
from marginlab.experiment.link import LinkReader, from_link, parse, query_string, to_query
from marginlab.experiment.races import RACES
from marginlab.service import PAGES
from marginlab.views.viewpoint import ViewSettings
from tests.samples import random_experiment


def read(link):
    reader = LinkReader(parse(link))
    return reader.experiment(), [(piece.reason, piece.key) for piece in reader.finish()]


def test_any_experiment_survives_the_trip_through_a_link():
    random = np.random.RandomState(0)
    for _ in range(200):
        experiment = random_experiment(random, learners=random.randint(1, 5))
        assert read("http://host/compare?" + query_string(to_query(experiment))) == (experiment, [])


def test_no_two_parts_of_an_experiment_share_a_key():
    groups = [
        {name for kind in kinds for name in kind.params}
        for kinds in (EVERY_LEARNER.values(), SOURCES.values(), [Preparation], [Training])
    ]
    groups.append({"algo", "data", "step", "lang", "scene", "view"})
    assert sum(map(len, groups)) == len(set().union(*groups))


def test_a_plain_key_goes_to_every_learner_and_a_numbered_one_to_its_own():
    experiment = from_link("algo=pa1&algo=pa&algo=PA2&algo=smo&C=0.5&C.4=inf")
    assert [learner.values.get("C") for learner in experiment.learners] == [0.5, None, 0.5, np.inf]


@pytest.mark.parametrize(
    ("link", "reason", "key"),
    [
        ("algo=sorcery", "bad_value", "algo"),
        ("data=", "bad_value", "data"),
        *(
            (f"eta={value}", "bad_value", "eta")
            for value in ("0", "-1", "nan", "inf", "1e999", "fast")
        ),
        *((f"n={value}", "bad_value", "n") for value in ("0", "20001", "2.5", "9" * 5000)),
        ("seed=-1", "bad_value", "seed"),
        ("passes=1e30", "bad_value", "passes"),
        ("shuffle=perhaps", "bad_value", "shuffle"),
        ("flip=1.x", "bad_value", "flip"),
        ("C=1", "unused", "C"),
    ],
)
def test_a_bad_value_is_noted_and_gives_the_default(link, reason, key):
    assert read(link) == (Experiment(), [(reason, key)])


def test_values_that_clash_keep_what_they_can():
    experiment, ignored = read("algo=svm&eta=1&alpha=3&n=20")
    assert (experiment.learner.eta, experiment.learner.alpha, experiment.source.n) == (1, 0.01, 20)
    assert ignored == [("clash", "alpha")]
    assert read("algo=svm&eta=0.01&alpha=30")[1] == []
    with pytest.raises(InputError, match="alpha"):
        from_link("algo=svm&eta=1&alpha=3")


def test_the_defaults_that_links_leave_out_never_change():
    defaults = {key: kind().values for key, kind in EVERY_LEARNER.items()}
    kernel = {"kernel": "rbf", "gamma": 0.5, "degree": 2, "coef0": 1}
    hinge = {"eta": 0.1, "margin": 1, "alpha": 0.01, "shrink_bias": True, "decay": "none"}
    assert defaults == {
        **{"perceptron": {"eta": 1}, "averaged": {"eta": 1}},
        "uneven": {"eta": 0.1, "margin_pos": 1, "margin_neg": 1},
        **dict.fromkeys(["svm", "fobos_l1", "fobos_l2"], hinge),
        "logistic": {"eta": 0.3, "alpha": 0, "shrink_bias": True, "decay": "none"},
        **{key: {"eta": 1} for key in ("pocket", "voted", "batch_perceptron", "multi_perceptron")},
        **{"adaline": {"eta": 0.01}, "multi_mira": {"C": np.inf}},
        "softmax": {"eta": 0.3, "alpha": 0, "shrink_bias": True},
        "multi_svm": {"eta": 0.1, "alpha": 0, "shrink_bias": True},
        "logistic_gd": {"eta": 0.3, "alpha": 0, "shrink_bias": True, "penalty": "l2"},
        "logistic_newton": {"alpha": 0, "shrink_bias": True},
        "pegasos": {"alpha": 0.1, "project": False, "shrink_bias": True},
        **{"pa": {}, "pa1": {"C": 0.1}, "pa2": {"C": 0.03}, "mira": {}, "alma": {"alpha": 0.5}},
        **{"cw": {"confidence": 0.9}, "cw_var": {"confidence": 0.9}, "arow": {"r": 1}},
        **{"scw1": {"confidence": 0.9, "C": 1}, "scw2": {"confidence": 0.9, "C": 1}},
        **{"kernel_perceptron": kernel, "kernel_pa": kernel | {"C": 1}, "smo": kernel | {"C": 1}},
    }
    assert Training().options(LEARNERS["pa"]()) == {
        **{"passes": 3, "shuffle": True, "seed": 0},
        **{"bias": True, "tie": "positive", "initial": (0, 0, 0)},
    }


@pytest.mark.parametrize("link", RACES.values())
def test_presets_are_sound_links(link):
    experiment, ignored = read(link)
    assert len(experiment.learners) > 1 and not ignored


def test_a_key_that_has_no_effect_is_named_in_a_warning():
    with pytest.warns(UserWarning, match="'c'") as caught:
        assert from_link("algo=pa1&c=5") == from_link("algo=pa1")
    assert [warning.filename for warning in caught] == [__file__]


def test_what_a_pages_address_carries_is_no_cause_for_a_warning():
    keys = [key for page in PAGES.values() for key in page.Settings.params]
    keys += ViewSettings.params
    with warnings.catch_warnings(action="error"):
        assert from_link("http://localhost:8501/compare") == Experiment()
        assert from_link("&".join(f"{key}=1" for key in [*keys, "lang"])) == Experiment()
