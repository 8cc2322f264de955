"""Whatever a link or a control is given, the reply is a page."""

import numpy as np
import pytest

from marginlab.experiment.link import query_string, to_query
from marginlab.views.controls import every
from tests.samples import random_experiment
from tests.views.tab import Tab

WORDS = [
    "",
    " ",
    "nan",
    "-1",
    "1e400",
    "0",
    "1.5",
    "true",
    "<b>`x`</b>",
    "[a](http://b)",
    "ü" * 300,
]
PLAIN = [None, [{}], -1, 10**30, "nonsense", "1e400"]
JUNK = [*PLAIN, True, [], [[1], 2], {}]
JUNK += [{"row": -1, "flipped": True}, {"rows": [[1, None]], "pastes": [7]}]
JUNK += [{"rows": [], "pastes": [{"text": 1}]}, {"X": [1, "a"], "y": [{}], "names": 3}]
GESTURES = ("edit", "lift", "flip", "choose", "migrate")
OWN = "data=own&points=1_2_1~3_4_-1~0_1_1&passes=1"
FILE = {"a.csv": "a,b,c,label\n1.5,2,7,fir\n0.5,4,1,oak\n3.5,1,2,elm\n"}
TEXTS = {"a.csv": "text,label\nfree cash,spam\nlunch today,work\n"}
# Each tab, and the starts of the ids to try there: those that no earlier tab has tried.
TABS = {
    "playground": (lambda: Tab("/?algo=svm&n=2&passes=1&flip=1"), ""),
    "own points": (lambda: Tab(f"/?algo=smo&{OWN}"), "smo rows stored preparation edit lift"),
    "classes": (lambda: Tab("/?algo=softmax&data=iris&subsample=6&passes=1"), "iris start"),
    "pair": (lambda: Tab("/?data=clusters&n=4&pair=1.2"), "pair clusters"),
    "upload": (lambda: Tab("/?data=own").use("upload").upload("upload.file", FILE), "upload"),
    "export": (lambda: Tab(f"/?{OWN}").use("export"), "curves saved"),
    "compare": (lambda: Tab(f"/compare?algo=pa&algo=pa&{OWN}"), "preset view algo.1 flip"),
    "luck": (lambda: Tab(f"/compare?algo=pa&algo=pa&{OWN}&view=luck&seeds=2"), "setting"),
    "sweep": (lambda: Tab(f"/explore?algo=pa1&{OWN}"), "view vary choose"),
    "heat map": (
        lambda: Tab("/explore?algo=pa&view=map&data=own&points=1_1&passes=1"),
        "cell against",
    ),
    "words": (lambda: Tab("/words?algo=pa&passes=1"), ""),
    "texts": (lambda: Tab("/words?passes=1").use("texts").upload("train", TEXTS), ""),
    "homework": (lambda: Tab(f"/exercises?bias_form=first&{OWN}"), ""),
    "program": (lambda: Tab(f"/exercises?view=program&{OWN}"), "program pasted"),
    "practice": (lambda: Tab("/exercises?view=practice"), ""),
    "sheet": (lambda: Tab("/exercises?view=sheet"), "setting"),
    "lecture": (lambda: Tab("/lecture"), "deck"),
    "work": (lambda: Tab("/work"), "migrate"),
}


@pytest.mark.parametrize("name", TABS)
def test_junk_for_any_control_is_refused_or_read_and_a_refusal_changes_nothing(name):
    make, starts = TABS[name]
    tab = make()
    forms = [each for each in tab.controls if each["kind"] == "form"]
    fields = {each.get("id") for form in forms for each in every(form["controls"])}
    # A button takes no value, and a field is sent with its form.
    kinds = {each.get("id"): each["kind"] for each in tab.controls if each.get("id") not in fields}
    kinds = {
        id: kind for id, kind in kinds.items() if id and kind not in ("group", "fold", "button")
    }
    ids = [id for id in (*kinds, *GESTURES) if id.startswith((*starts.split(" "),))]
    assert ids
    for id in ids:
        filled = [dict.fromkeys(filter(None, fields), each) for each in WORDS]
        values = {"switch": JUNK[:2], "slider": PLAIN, "choice": PLAIN, "form": JUNK + filled}
        for value in values.get(kinds.get(id), JUNK):
            reply = tab.ask(actions=[{"id": id, "value": value}])
            if any(each.get("id") == "refusal" and each["value"] for each in reply["main"]):
                assert reply["link"] == tab.link, (id, value)
            elif kinds.get(id) in ("slider", "choice"):
                assert kinds[id] == "slider" and value in (-1, 10**30, "1e400"), (id, value)


@pytest.mark.parametrize(
    "page", ["", "compare", "explore", "lecture", "start", "exercises", "words"]
)
def test_random_settings_and_malformed_links_give_a_picture_or_a_reason(page):
    random = np.random.RandomState(len(page))
    views = {"compare": ["side", "overlay", "luck"], "explore": ["slider", "map"]}
    for trial in range(6):
        query = to_query(random_experiment(random, 1 + trial % 3, largest=12))
        query = {"n": ["12"]} | query | {"lang": [random.choice(["en", "ja"])], "seeds": ["2"]}
        query |= {
            "until_clean": ["0"],
            "passes": ["1"],
            "view": [random.choice(views.get(page, [""]))],
        }
        for key in random.choice([*query, "step", "scene", "vary", "points"], 3 * (trial % 2)):
            query[key] = [random.choice(WORDS)]
        tab = Tab(f"/{page}?{query_string(query)}")
        assert tab.show or tab.labels("chart") or tab.said("error"), query
