"""The example of a Streamlit page that has only a slider and our player."""

import pytest
from streamlit.testing.v1 import AppTest

from marginlab.player.packing import unpack
from tests.samples import ROOT
from tests.snapshots import embedded


def run_on(page):
    (frame,) = page.get("iframe")
    return unpack(embedded(frame.proto.srcdoc.encode()))["runs"][0]


def test_the_slider_caps_the_steps_that_the_player_shows():
    page = AppTest.from_file(ROOT / "examples/streamlit_page.py", default_timeout=120).run()
    usual, capped = run_on(page), run_on(page.slider[0].set_value(0.02).run())
    assert (usual["settings"], capped["settings"]) == ("C = 0.1", "C = 0.02")
    first_biases = [abs(run["weights"][1, -1]) for run in (usual, capped)]
    assert first_biases == pytest.approx([0.1, 0.02])
