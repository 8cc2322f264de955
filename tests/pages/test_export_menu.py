import json
from base64 import b64decode

import pytest

from marginlab.export.subject import linked_subject
from marginlab.saved import from_json
from pages.export_menu import ORDER, Order
from tests.pages.test_pages import opened


def sent(test, field):
    """What the components were sent under this name."""
    texts = [element.proto.json for element in test.get("bidi_component")]
    return [data[field] for text in texts if text and field in (data := json.loads(text))]


def with_menu(link, page):
    test = opened(link, page)
    assert not sent(test, "offers") and not test.code
    test.session_state["export"] = True
    return test.run()


@pytest.mark.parametrize(
    ("link", "page", "count"),
    [
        ("algo=pa1&n=10", "playground", 7),
        ("algo=pa1&algo=pa&n=10", "compare", 7),
        ("algo=pa1&n=10&vary=C&lang=ja", "explore", 7),
        ("algo=pa1&algo=pa&n=10&view=luck&seeds=2", "compare", 2),
    ],
)
def test_the_menu_offers_what_the_page_shows_and_makes_nothing_yet(link, page, count):
    test = with_menu(link, page)
    assert len(sent(test, "offers")[0]) == count
    assert 'LEARNERS["pa1"]' in test.code[0].value
    assert not sent(test, "base64") and not test.warning


def test_an_order_is_delivered_once():
    test, subject = opened("n=10"), linked_subject("n=10")
    test.session_state[ORDER] = Order(subject, "experiment", "json")
    (content,) = sent(test.run(), "base64")
    assert from_json(b64decode(content)) == subject.experiment
    assert not sent(test.run(), "base64")


def test_an_order_past_the_limits_is_refused_in_words():
    test = opened("n=10")
    test.session_state[ORDER] = Order(linked_subject("n=20000&passes=99"), "animation", "gif")
    assert "past the limit" in test.run().warning[0].value
    assert not test.exception and not test.run().warning


@pytest.mark.filterwarnings("ignore:Glyph")
def test_a_figure_with_letters_that_it_cannot_draw_comes_with_a_notice():
    link = "data=own&points=1_1_1~0_0_-1%09키%09b%09no%09yes"
    test = opened(link)
    test.session_state[ORDER] = Order(linked_subject(link), "figure", "svg")
    assert sent(test.run(), "base64") and "boxes: 키" in test.warning[0].value
