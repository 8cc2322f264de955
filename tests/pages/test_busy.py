from streamlit.testing.v1 import AppTest

from marginlab.waiting import Busy
from pages import site


def app():
    from pages.site import main

    main()


def slots(test):
    return {
        slot: [each.type for each in child]
        for slot, child in test.main.children.items()
        if child.type != "html"
    }


def test_the_busy_notice_leaves_the_pictures_slot_alone(monkeypatch):
    def refuse(*_):
        raise Busy

    test = AppTest.from_function(app, default_timeout=120).run()
    player = max(slot for slot, kinds in slots(test).items() if kinds == ["bidi_component"])
    monkeypatch.setattr("pages.shared.main_area.MainArea.show", refuse)
    monkeypatch.setattr(site, "RETRY_SECONDS", 0)
    monkeypatch.setattr(site.st, "rerun", lambda: None)  # so the notice is the last thing seen
    test.run()
    assert not test.exception and "busy" in test.info[0].value
    assert next(slot for slot, kinds in slots(test).items() if "info" in kinds) < player
