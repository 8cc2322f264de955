"""The keys of an address that say how its run is looked at."""

import pytest

from marginlab.lecture.deck import Deck
from marginlab.lecture.slides import slide_of
from marginlab.player.packing import unpack
from marginlab.text import catalogue
from tests.snapshots import embedded
from tests.views.tab import Tab

RUN = "algo=pa&data=blobs&n=10"
BOX = {"x": 1, "y": 2.5, "width": 4, "height": 1}


@pytest.mark.parametrize(
    ("keys", "view"),
    [
        ("step=7", {"step": 7}),
        ("step=30&move=1", {"step": 30, "move": True}),
        ("layers=trail.-band", {"layers": {"trail": True, "band": False}}),
        ("zoom=-1_3_2_3", {"zoom": BOX}),
        ("panel=Code.weights", {"panel": ["code", "weights"]}),
        ("why=lift&turn=-30_20", {"why": "lift", "turn": [-30, 20]}),
    ],
)
def test_a_view_reaches_the_player_and_an_export_and_stays_out_of_the_run(keys, view):
    tab = Tab(f"/?{RUN}&{keys}")
    assert tab.reply["view"] == view and tab.link == RUN and not tab.said("warning")
    assert unpack(embedded(tab.download("page", "html", keys)["content"]))["view"] == view


@pytest.mark.parametrize(
    "keys",
    [
        *("step=-1", "step=1.5", "step=x", "move=2", "why=because", "panel=code.nothing"),
        *("layers=trial", "layers=--band", "layers=trail..band", "turn=30", "turn=1_nan"),
        *("zoom=1_0_0_1", "zoom=0_1_1_1", "zoom=0_1_0", "zoom=0_inf_0_1", "zoom="),
    ],
)
def test_a_bad_view_gets_a_notice_and_costs_only_itself(keys):
    key, tab = keys.partition("=")[0], Tab(f"/?{RUN}&{keys}&lang=en")
    assert tab.said("warning").startswith(f"The link's `{key}` cannot be")
    assert tab.reply["view"] == {} and tab.show["runs"][0]["steps"] == 30


def test_a_scene_opens_at_the_view_in_its_address():
    run = f"{RUN}&step=7&layers=trail&zoom=-1_3_2_3&panel=code"
    (press,) = slide_of(Deck([{"headline": "H", "run": run}]), 0, catalogue())["beats"]
    assert (press["step"], press["zoom"], press["switched"]) == (7, BOX, {"trail": True})
    assert press["panels"] == ["plane", "code"]
