"""Links to every page, learner and kind of data show what they always have."""

import json

import pytest

from marginlab.views.controls import every
from tests.samples import ROOT
from tests.snapshots import chart_gist, show_gist
from tests.views.tab import Tab

SNAPSHOTS = json.loads((ROOT / "tests/fixtures/snapshots.json").read_text("utf-8"))


def as_stored(tab):
    main, tones = [*every(tab.reply["main"])], ("error", "warning", "info")
    why = tab.reply["view"].get("why")  # The browser writes it into the link, with the view.
    return {
        "link": tab.show and tab.show["link"]["query"] + f"&why={why}" * bool(why),
        "notices": sorted(each["value"] for each in main if each.get("look") in tones),
        "show": tab.show and show_gist(tab.show),
        "charts": [chart_gist(each["value"]) for each in main if each["kind"] == "chart"],
    }


def leaves(value, path=""):
    if not isinstance(value, dict | list) or not value:
        return {path: repr(value) if isinstance(value, dict | list) else value}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {k: v for key, each in items for k, v in leaves(each, f"{path}/{key}").items()}


def expected(address):
    return {
        path: pytest.approx(value, rel=1e-5, abs=1e-6) if isinstance(value, float) else value
        for path, value in leaves(SNAPSHOTS[address]).items()
    }


@pytest.mark.parametrize("address", SNAPSHOTS)
def test_a_link_shows_what_it_did(address):
    assert leaves(as_stored(Tab(address))) == expected(address)
