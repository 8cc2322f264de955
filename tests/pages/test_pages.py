import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from learners import LEARNERS
from marginlab.experiment import Experiment
from marginlab.experiment.first_run import FIRST_RUN, FIRST_STEP
from marginlab.experiment.link import from_link, parse, query_string, to_query
from tests.pages.asking import fetched, header_of
from tests.samples import BATCH_RACE, random_experiment

JUNK = ["", " ", "nan", "-1", "1e400", "0", "1.5", "true", "<b>`x`</b>", "[a](http://b)", "ü" * 300]


def app(name):
    from pages.shared.session import current_session
    from pages.site import PAGES

    current_session().read_language()
    PAGES[name]()


def opened(link="", page="playground"):
    test = AppTest.from_function(app, args=[page], default_timeout=120)
    test.query_params.update(parse(link))
    test.run()
    assert not test.exception, link
    return test


def picture(test):
    """The JSON half of what the player was sent and then fetches, or None."""
    for element in test.get("bidi_component"):
        if data := element.proto.bytes:
            show = header_of(data)
            return show if "runs" in show else header_of(fetched(show["picture"]).body) | show
    return None


def press(test, label):
    next(button for button in test.button if label in button.label).click().run()
    assert not test.exception


def choose(test, menu, value):
    test.session_state.mailbox.listeners[menu]({"value": value})
    assert not test.run().exception


def test_a_bare_address_opens_the_first_run_and_a_link_keeps_its_defaults():
    for link in ("", "lang=ja"):
        show = picture(test := opened(link))
        assert from_link(show["link"]["query"]) == FIRST_RUN and not test.warning
        assert show["welcome"] and show["seek"]["step"] == FIRST_STEP
    show = picture(test := opened("step=2"))
    assert from_link(show["link"]["query"]) == Experiment() and not show["welcome"]
    assert all(widget.help for widget in [*test.selectbox, *test.toggle, *test.button])


def test_the_first_clouds_few_points_are_not_handed_on_and_a_menu_takes_no_other_key():
    test = opened()
    for key in ("moons", "nowhere"):
        choose(test, "data", key)
    assert picture(test)["link"]["query"] == "algo=svm&eta=0.3&data=moons"


def test_each_learner_can_be_chosen_and_a_hidden_setting_is_kept():
    test = opened("algo=pa1&C=0.05&n=20")
    for key in [*LEARNERS, "pa1"]:
        choose(test, "algo-0", key)
        assert picture(test)["link"]["query"].startswith(f"algo={key}&")
    assert picture(test)["runs"][0]["settings"] == "C = 0.05"


def test_a_cloud_keeps_its_settings_through_a_real_set():
    test = opened("data=moons&n=30&noise=0.1")
    for key in ("xor", "iris", "xor"):
        choose(test, "data", key)
    assert picture(test)["link"]["query"] == "algo=perceptron&data=xor&n=30&noise=0.1"


def test_a_bad_link_gets_notices_that_keep_its_text_inert():
    test = opened("algo=svm&eta=[x](http://y)`&n=25&step=999")
    assert [notice.value for notice in test.warning] == [
        "The link's `eta` cannot be `[x](http://y)'`, so the default is used.",
        "The link's `step` cannot be `999`, so the default is used.",
    ]
    assert picture(test)["seek"]["step"] == 0 and picture(test)["runs"][0]["steps"] == 75


@pytest.mark.parametrize(
    ("link", "cause", "way_out", "query"),
    [
        ("algo=smo&n=2500&separation=2", "limit of 2,000", "subsample of 2,000", "subsample=2000"),
        ("n=20000&passes=11&algo=pa", "Lower Passes", "Passes to 10", "passes=10"),
    ],
)
def test_a_run_past_the_limits_is_refused_with_a_way_out(link, cause, way_out, query):
    test = opened(link)
    assert cause in test.error[0].value and picture(test) is None
    press(test, way_out)
    assert not test.error and query in picture(test)["link"]["query"]


@pytest.mark.parametrize(
    ("link", "remedy", "query"),
    [
        ("data=wine", "Standardise", "standardise=1"),
        ("algo=cw&data=xor&passes=30", "Switch to AROW", "algo=arow"),
        ("algo=smo&kernel=linear&C=inf&data=xor", "C = 1", "kernel=linear&data"),
    ],
)
def test_trouble_comes_with_its_remedy(link, remedy, query):
    test = opened(link)
    assert test.info or test.warning
    press(test, remedy)
    assert query in picture(test)["link"]["query"] and not test.info and not test.warning


def test_compare_has_two_to_four_learners_on_the_same_samples():
    test = opened("algo=arow&r=3", "compare")
    press(test, "Add a learner")
    runs = picture(test)["runs"]
    assert [run["name"] for run in runs] == ["AROW", "Perceptron", "SVM", "PA"]
    assert len({str(run["touched"]) for run in runs}) == 1
    assert not any("Add" in button.label for button in test.button)


def test_luck_plots_error_against_step_and_against_noise():
    assert len(opened("view=luck&seeds=3", "compare").get("plotly_chart")) == 2
    assert len(opened("view=luck&seeds=3&data=iris", "compare").get("plotly_chart")) == 1


@pytest.mark.parametrize(
    "page", ["playground", "compare", "explore", "lecture", "start", "exercises"]
)
def test_random_settings_and_malformed_links_never_give_a_traceback(page):
    random = np.random.RandomState(len(page))
    views = {"compare": ["side", "overlay", "luck"], "explore": ["slider", "map"]}
    for trial in range(12):
        query = to_query(random_experiment(random, 1 + trial % 3, largest=12))
        query = {"n": ["12"]} | query | {"lang": [random.choice(["en", "ja"])], "seeds": ["2"]}
        query |= {"until_clean": ["0"], "view": [random.choice(views.get(page, [""]))]}
        for key in random.choice([*query, "step", "scene", "vary", "points"], 3 * (trial % 2)):
            query[key] = [random.choice(JUNK)]
        test = opened(query_string(query), page)
        assert picture(test) or test.get("plotly_chart") or test.error


def test_a_link_may_name_a_step_that_only_a_raced_batch_reaches():
    app = opened(f"{BATCH_RACE}&step=60", "compare")
    assert not app.warning and app.session_state.session.seeks["compare"].step == 60
