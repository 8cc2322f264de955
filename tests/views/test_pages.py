"""The pages of runs, as a tab uses them."""

import numpy as np
import pytest

from learners import LEARNERS
from marginlab import cache, from_link
from marginlab.experiment import Experiment
from marginlab.experiment.first_run import FIRST_RUN, FIRST_STEP
from marginlab.player.packing import pack
from marginlab.shows import runs
from tests.samples import BATCH_RACE
from tests.views.tab import Tab


def test_a_bare_address_opens_the_first_run_and_a_link_keeps_its_defaults():
    for address in ("/", "/?lang=ja"):
        tab = Tab(address)
        assert tab.experiment == FIRST_RUN and not tab.said("warning")
        assert tab.show["welcome"] and tab.reply["view"]["step"] == FIRST_STEP
    tab = Tab("/?step=2")
    assert tab.experiment == Experiment() and not tab.show["welcome"]
    plain = [each for each in tab.controls if each["kind"] in ("slider", "switch", "button")]
    assert len(plain) > 10 and all(each["help"] for each in plain)


def test_the_first_clouds_few_points_are_not_handed_on_and_a_menu_takes_no_other_key():
    tab = Tab().use("data", "moons").use("data", "nowhere")
    assert tab.link == "algo=svm&eta=1&data=moons" and tab.said("error")


def test_each_learner_can_be_chosen_and_a_hidden_setting_is_kept():
    tab = Tab("/?algo=pa1&C=0.05&n=20")
    for key in [*LEARNERS, "pa1"]:
        assert tab.use("algo.0", key).link.startswith(f"algo={key}&")
    assert tab.show["runs"][0]["settings"] == "C = 0.05"


def test_a_cloud_keeps_its_settings_through_a_real_set():
    tab = Tab("/?data=moons&n=30&noise=0.1")
    for key in ("xor", "iris", "xor"):
        tab.use("data", key)
    assert tab.link == "algo=perceptron&data=xor&n=30&noise=0.1"


def test_clouds_share_their_settings_but_not_their_preparation():
    tab = Tab("/?separation=1").use("data", "xor")
    tab.use("preparation.0.features", "product").use("xor.0.n", 30)
    assert tab.use("data", "blobs").experiment == from_link("separation=1&n=30")
    assert tab.use("data", "xor").experiment.preparation.features == "product"


def test_the_pages_share_one_experiment_and_each_keeps_its_own_settings():
    tab = Tab("/compare?algo=pa&algo=arow&n=12&view=overlay")
    assert tab.open("/").link == "algo=pa&data=blobs&n=12"
    tab.use("algo.0", "svm").use("data", "moons")
    assert tab.open("/explore").link == "algo=svm&data=moons&n=12"
    assert tab.open("/compare").link == "algo=svm&algo=arow&data=moons&n=12&view=overlay"


def test_a_language_is_in_the_link_and_stays_for_the_next_page():
    tab = Tab("/?algo=pa&n=5").use("language", "ja")
    assert tab.link.endswith("lang=ja") and tab.show["language"] == "ja"
    assert tab.open("/words").link.endswith("corpus=dozen_ja&lang=ja")
    assert "lang" not in tab.use("language", "en").link


def test_a_bad_link_gets_notices_that_keep_its_text_inert():
    tab = Tab("/?algo=svm&eta=[x](http://y)`&n=25&step=999")
    assert tab.said("warning").splitlines() == [
        "The link's `eta` cannot be `[x](http://y)'`, so the default is used.",
    ]
    assert tab.reply["view"]["step"] > tab.show["runs"][0]["steps"] == 75  # so it opens at the end
    assert not tab.use("blobs.0.n", 20).said("warning")


def test_a_link_may_name_a_step_that_only_a_raced_batch_reaches():
    tab = Tab(f"/compare?{BATCH_RACE}&step=60")
    assert not tab.said("warning") and tab.reply["view"]["step"] == 60


@pytest.mark.parametrize(
    ("link", "cause", "way_out", "query"),
    [
        ("algo=smo&n=2500&separation=2", "limit of 2,000", "subsample of 2,000", "subsample=2000"),
        ("n=20000&passes=11&algo=pa", "Lower Passes", "Passes to 10", "passes=10"),
    ],
)
def test_a_run_past_the_limits_is_refused_with_a_way_out(link, cause, way_out, query):
    tab = Tab(f"/?{link}")
    assert cause in tab.said("error") and tab.show is None
    assert not tab.use(way_out).said("error") and query in tab.show["link"]["query"]


@pytest.mark.parametrize(
    ("link", "remedy", "query"),
    [
        ("data=wine", "remedy.standardise", "standardise=1"),
        ("algo=cw&data=xor&passes=30", "Switch to AROW", "algo=arow"),
        ("algo=smo&kernel=linear&C=inf&data=xor", "C = 1", "kernel=linear&data"),
    ],
)
def test_trouble_comes_with_its_remedy(link, remedy, query):
    tab = Tab(f"/?{link}")
    assert tab.said("info", "warning")
    assert query in tab.use(remedy).link and not tab.said("info", "warning")


def test_a_remedy_from_the_diagnosis_opens_at_its_end_in_the_playground():
    tab = Tab("/explore?algo=pa1&data=xor&n=30&passes=1").use("diagnose")
    offer = next(each for each in tab.controls if each.get("id", "").startswith("diagnosis."))
    tab.use(offer["id"])
    assert tab.page == "playground" and not tab.said("warning") and "dialog" not in tab.reply
    assert tab.reply["view"]["step"] >= tab.show["runs"][0]["steps"]


@pytest.mark.parametrize(
    ("address", "label", "value"),
    [
        ("/?algo=pa1&flip=2&reference=1&lang=ja", "pa1.0.C", "0.5"),
        ("/compare?algo=pa1&algo=pa2&n=10", "pa2.1.C", "0.5"),
        ("/exercises?algo=pa1&n=6", "pa1.0.C", "2"),
        ("/words?algo=pa1", "pa1.0.C", "2"),
    ],
)
def test_a_held_slider_previews_the_show_that_it_gives_when_let_go(address, label, value):
    tab = Tab(address)
    before, preview = tab.link, tab.hold(label, value)
    assert "sidebar" not in preview and preview["link"] != before
    assert pack(preview["show"]) == pack(tab.use(label, value).show)
    assert pack(tab.show["runs"]) == pack(Tab(tab.address).show["runs"])


def test_a_held_slider_on_explore_gets_the_one_run_that_the_sweep_will_have():
    tab = Tab("/explore?algo=pa1&n=10&C=0.37")
    preview, sweep = tab.hold("Passes", "2")["show"], tab.use("Passes", 2).show
    assert preview["isPartial"]
    assert pack(preview["runs"]) == pack([sweep["runs"][sweep["sweep"]["chosen"]]])


@pytest.mark.parametrize("value", ["-1", "nan", "", "1,250"])
def test_a_number_that_cannot_be_used_is_refused_and_changes_nothing(value):
    tab = Tab("/?algo=pa1&C=2&n=10")
    assert len(tab.use("pa1.0.C", value).said("error")) > 15
    assert tab.link == "algo=pa1&C=2&data=blobs&n=10" and tab.reply["hasSameShow"]


def test_a_control_that_has_gone_does_nothing():
    tab = Tab("/?algo=pa1&n=10")
    actions = [{"id": "algo.0", "value": "pa"}, {"id": "pa1.0.C", "value": "3"}]
    assert tab.take(tab.ask(actions=actions)).link == "algo=pa&data=blobs&n=10"


def test_a_class_that_arrives_at_one_run_has_it_trained_once(monkeypatch):
    tabs = [Tab(f"/?algo=pa1&n=10&C={before}") for before in range(1, 5)]
    made, make = [], runs.made_run
    monkeypatch.setattr(runs, "made_run", lambda *given: made.append(1) or make(*given))
    cache.entries.clear()
    assert len({pack(tab.use("pa1.0.C", 0.7).show) for tab in tabs}) == len(made) == 1


def test_a_cancelled_run_leaves_its_controls_and_can_be_resumed():
    tab = Tab().open("/?algo=pa&n=10", isCancelled=True)
    assert tab.show is None and tab.find("algo.0")["value"] == "pa"
    assert tab.use("resume").show["runs"][0]["steps"] == 30


@pytest.mark.parametrize(
    ("link", "label"),
    [
        ("data=xor&features=product&resample=1", "Prepared: product · resampled"),
        ("data=iris&hold_out=0.5", "Prepared: 50% held out"),
        ("data=blobs&hold_out=0.5", None),
    ],
)
def test_a_preparation_is_named_on_its_group_only_where_it_has_an_effect(link, label):
    labels = [each for each in Tab(f"/?{link}").labels("fold") if each.startswith("Prepared")]
    assert labels == [label] * bool(label)


def test_compare_has_two_to_four_learners_on_the_same_samples():
    tab = Tab("/compare?algo=arow&r=3").use("Add a learner")
    assert [run["name"] for run in tab.show["runs"]] == ["AROW", "Perceptron", "SVM", "PA"]
    assert len({run["touched"].tobytes() for run in tab.show["runs"]}) == 1
    assert "Add a learner" not in tab.labels("button")
    tab.use("remove.0").use("remove.1")
    assert tab.link.startswith("algo=perceptron&algo=pa&") and "Remove" not in tab.labels("button")
    assert tab.use("open.1").address == "/playground?algo=pa&data=blobs"


@pytest.mark.parametrize(
    ("label", "value", "stays"),
    [
        ("blobs.0.seed", 3, False),
        ("blobs.0.n", 70, False),
        ("preparation.0.resample", True, False),
        ("blobs.0.separation", 2, True),
    ],
)
def test_flips_last_as_long_as_their_points(label, value, stays):
    tab = Tab("/compare?algo=pa&algo=svm&passes=1")
    for row, is_flipped in [(3, True), (3, True), (5, True), (17, True), (5, False)]:
        tab.act("flip", {"row": row, "flipped": is_flipped})
    assert tab.experiment.preparation.flip == (3, 17)
    assert bool(tab.use(label, value).experiment.preparation.flip) == stays


def test_flips_wait_on_their_cloud_during_a_look_at_another():
    tab = Tab("/?flip=3.17").use("data", "moons")
    assert "flip" not in tab.link and "flip=3.17" in tab.use("data", "blobs").link


def test_a_cell_of_the_heat_map_opens_its_run():
    tab = Tab("/explore?algo=pa1&view=map&n=12&passes=1")
    layout = tab.find("cell")["value"]["layout"]
    C, separation = layout["xaxis"]["ticktext"][1], layout["yaxis"]["ticktext"][2]
    assert tab.act("cell", [99, 0]).said("error") and tab.show is None
    experiment = tab.act("cell", [1, 2]).experiment
    assert np.allclose(
        [experiment.value("C"), experiment.value("separation")], [*map(float, (C, separation))]
    )
    assert tab.show["layout"] == "sweep" and "view=" not in tab.link


def test_a_lecture_leaves_out_what_is_not_there_and_start_has_its_own_page():
    tab = Tab("/lecture?deck=nowhere&scene=3")
    assert "`nowhere`" in tab.said("warning") and tab.show["origin"]["name"] == "talk"
    assert "`nothing`" in tab.open("/lecture?deck=why&scene=nothing").said("warning")
    assert tab.open("/lecture").show["origin"]["name"] == "why"
    assert tab.open("/lecture?deck=start").page == "start"
