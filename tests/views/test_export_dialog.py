import io
from zipfile import ZipFile

import pytest

from marginlab.experiment.saved import from_json
from marginlab.service import replied
from tests.views.tab import Tab


def orders(tab):
    return [each["order"] for each in tab.controls if "order" in each]


@pytest.mark.parametrize(
    ("address", "count"),
    [
        ("/?algo=pa1&n=10", 7),
        ("/compare?algo=pa1&algo=pa&n=10", 7),
        ("/explore?algo=pa1&n=10&vary=C&lang=ja", 7),
        ("/compare?algo=pa1&algo=pa&n=10&view=luck&seeds=2", 2),
    ],
)
def test_the_dialog_offers_what_the_page_shows(address, count):
    tab = Tab(address)
    assert not orders(tab) and not tab.said("code")
    assert len({order["kind"] for order in orders(tab.use("export"))}) == count
    assert 'LEARNERS["pa1"]' in tab.said("code") and "show" not in tab.reply


@pytest.mark.parametrize("address", ["/?algo=pa&n=4&passes=1", "/words?algo=pa&algo=cw&passes=1"])
def test_every_file_on_offer_is_made(address):
    tab = Tab(address).use("export")
    files = [tab.download(order["kind"], order["ending"], "step=2") for order in orders(tab)]
    assert [file["name"].rpartition(".")[2] for file in files] == [o["ending"] for o in orders(tab)]
    assert len({file["name"] for file in files}) == len({file["content"] for file in files}) > 2


def test_an_order_that_cannot_be_met_is_refused_in_words():
    assert "past the limit" in Tab("/?n=20000&passes=99").download("animation", "gif")["refusal"]
    for address, kind, ending in [
        ("/words", "figure", "svg"),
        ("/?n=5", "figure", "exe"),
        ("/?data=own", "page", "html"),
        ("/words?corpus=own", "weights", "csv"),
    ]:
        assert len(Tab(address).download(kind, ending)["refusal"]) > 15


@pytest.mark.filterwarnings("ignore:Glyph")
def test_a_figure_with_letters_that_it_cannot_draw_comes_with_a_notice():
    rare = "\U00018b00"  # Khitan, which no usual font has
    file = Tab(f"/?data=own&points=1_1_1~0_0_-1%09{rare}%09b%09no%09yes").download("figure", "svg")
    assert b"<svg" in file["content"] and f"boxes: {rare}" in file["caveat"]


@pytest.mark.parametrize(
    ("saved", "opener", "page"),
    [
        ("/compare?algo=pa&algo=svm&n=9", "/?n=5", "compare"),
        ("/?algo=pa&data=own&points=1_2_1~3_4_-1", "/compare?n=5", "playground"),
        ("/?algo=pa1&n=9", "/explore?n=5", "explore"),
    ],
)
def test_a_saved_experiment_opens_on_a_page_that_can_show_it(saved, opener, page):
    content = Tab(saved).download("experiment", "json")["content"]
    tab = Tab(opener).use("export").upload("saved", {"mine.json": content})
    assert (tab.page, tab.experiment) == (page, from_json(content)) and "dialog" not in tab.reply
    assert [piece["name"] for piece in tab.store.values()] == ["mine.json"] * ("own" in saved)


def test_a_file_that_is_no_experiment_is_refused_and_changes_nothing():
    tab = Tab("/?n=5").use("export").upload("saved", {"a.json": "[1"})
    assert "damaged" in tab.said("error") and tab.link == "algo=perceptron&data=blobs&n=5"


def test_an_archive_of_all_work_has_no_name_that_leads_out_of_its_folder():
    message = {"page": "work", "order": {"kind": "archive", "ending": "zip"}}
    content = replied(message, {"a.json": b"1", "../b\\c.toml": b"2"})["content"]
    files = ZipFile(io.BytesIO(content.tobytes()))
    assert {name: files.read(name) for name in files.namelist()} == {
        "a.json": b"1",
        "..-b-c.toml": b"2",
    }
