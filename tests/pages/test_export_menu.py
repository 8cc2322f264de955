import json
from base64 import b64decode

import pytest
from streamlit.testing.v1 import AppTest

from marginlab.experiment.saved import from_json
from marginlab.export.subject import linked_subject
from pages.shared.deliveries import Order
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
    assert not test.session_state.session.orders and not test.warning


def whole_site():
    from pages.site import main

    main()


def ordered(*orders):
    test = AppTest.from_function(whole_site, default_timeout=120).run()
    test.session_state.session.orders += [
        Order(linked_subject(link), *rest) for link, *rest in orders
    ]
    assert not test.run().exception
    return test


def test_each_order_is_made_once_and_sent_until_the_tab_has_it():
    test = ordered(("n=10", "experiment", "json"), ("n=10", "steps", "csv"))
    ((saved, table),) = sent(test, "files")
    assert from_json(b64decode(saved["base64"])) == linked_subject("n=10").experiment
    test.session_state.mailbox.held = {saved["id"]}
    assert sent(test.run(), "files") == [[table]]


def test_an_order_past_the_limits_is_refused_in_words():
    test = ordered(("n=20000&passes=99", "animation", "gif"))
    assert "past the limit" in test.toast[0].value and not test.run().toast


@pytest.mark.filterwarnings("ignore:Glyph")
def test_a_figure_with_letters_that_it_cannot_draw_comes_with_a_notice():
    rare = "\U00018b00"  # Khitan, which no usual font has
    test = ordered((f"data=own&points=1_1_1~0_0_-1%09{rare}%09b%09no%09yes", "figure", "svg"))
    assert sent(test, "files") != [[]] and f"boxes: {rare}" in test.toast[0].value
