"""The stateless route, and who may keep its replies."""

import gc
import gzip
from dataclasses import replace

import numpy as np
import pytest

from marginlab import cache
from marginlab.data.clouds import Overlap
from marginlab.data.corpus import bundled_corpus
from marginlab.data.own import Own
from marginlab.experiment import Experiment
from marginlab.experiment.link import from_link, parse
from marginlab.experiment.page_settings import PlaygroundSettings, WordsSettings
from marginlab.lecture.staging import served_outline
from marginlab.player.packing import pack
from marginlab.shows import runs
from marginlab.text import catalogue
from pages.shared.pictures import SETTINGS, Picture
from pages.site import replies
from pages.site.deck_routes import shelved
from tests.pages.asking import fetched, header_of, request
from tests.samples import random_experiment


@pytest.mark.parametrize("seed", range(40))
def test_an_address_names_exactly_its_experiment(seed):
    experiment = random_experiment(np.random.RandomState(seed), learners=1 + seed % 4)
    picture = Picture("compare", experiment, SETTINGS["compare"](), "ja")
    _kept = picture.hold()
    assert Picture.at("compare", parse(picture.address)) == picture


@pytest.mark.parametrize(
    ("page", "link", "changes", "changed"),
    [
        ("playground", "algo=pa1&flip=2", "set=0.C.0.5&set=0.n.12", "algo=pa1&C=0.5&n=12"),
        ("compare", "algo=pa1&algo=pa2", "set=1.C.0.5", "algo=pa1&algo=pa2&C.2=0.5"),
        ("explore", "algo=pa1&n=10", "set=0.passes.2", "algo=pa1&n=10&passes=2"),
        ("exercises", "algo=pa1&n=6", "set=0.C.2", "algo=pa1&n=6&C=2"),
        ("words", "algo=pa1", "set=0.C.2", "algo=pa1&C=2"),
    ],
)
def test_held_changes_give_the_picture_that_the_session_will_name(page, link, changes, changed):
    reply = fetched(f"picture/{page}?{link}&{changes}")
    later = Picture(page, from_link(changed), SETTINGS[page](), "en")
    show = header_of(reply.body)
    assert show["picture"] == later.address and reply.body == fetched(later.address).body
    assert show["link"] == later.link and reply.headers["Cache-Control"].startswith("public")


def test_a_held_slider_on_explore_gets_the_run_that_the_sweep_will_have():
    sweep = Picture.at("explore", parse("algo=pa1&n=10&C=0.37&passes=2")).show()
    alone = fetched("picture/explore?algo=pa1&n=10&C=0.37&set=0.passes.2&alone=1").body
    assert alone == pack({"alone": sweep["runs"][sweep["sweep"]["chosen"]]})


@pytest.mark.parametrize("change", ["1.C.2", "x.C.2", "0.C.-1", "0.nothing.1", "", "0.n.20000"])
def test_a_change_that_cannot_be_made_is_refused_and_not_kept(change):
    reply = fetched(f"picture/playground?algo=pa1&passes=11&set={change}")
    assert header_of(reply.body)["refusal"] and reply.headers["Cache-Control"] == "no-store"


def test_a_class_that_asks_for_one_run_has_it_trained_and_packed_once(monkeypatch):
    made = []

    def counted(function):
        return lambda *arguments: made.append(function) or function(*arguments)

    monkeypatch.setattr(runs, "made_run", counted(runs.made_run))
    monkeypatch.setattr(replies, "pack", counted(pack))
    cache.entries.clear()
    asked = [f"picture/playground?algo=pa1&C={before}&set=0.C.0.7" for before in range(1, 9)]
    zipped = [fetched(address, [(b"accept-encoding", b"gzip")]).body for address in asked]
    plain = fetched(asked[0]).body
    assert len(made) == 2 and {gzip.decompress(body) for body in zipped} == {plain}
    assert len(zipped[0]) < len(plain) / 2


@pytest.mark.parametrize("page", ["playground", "words"])
def test_own_data_is_private_and_goes_with_its_session(page):
    if page == "words":
        corpus = replace(bundled_corpus("dozen"), classes=("mine", "yours"))
        picture = Picture(page, Experiment(), WordsSettings(corpus="own"), "en", corpus)
        del corpus
    else:
        own = Experiment(source=Own(points=Overlap(n=3000).load()))
        picture = Picture(page, own, PlaygroundSettings(), "en")
        del own
    address = picture.address
    assert len(address) < 150 and fetched(address).status_code == 404
    picture.hold()
    reply = fetched(address)
    assert header_of(reply.body)["runs"][0]["steps"] == picture.show()["runs"][0]["steps"]
    assert reply.headers["Cache-Control"].startswith("private")
    del picture
    cache.entries.clear()
    gc.collect()
    assert fetched(address).status_code == 404


def test_a_scene_may_be_kept_only_under_its_present_key():
    text = catalogue()
    entry = served_outline("talk", text)["entries"][3]
    kept, fresh = (
        shelved("talk", "scene", text, request(f"scene={entry['id']}&stamp={key}"))
        for key in (entry["key"], "older")
    )
    assert kept.body == fresh.body
    assert kept.headers["Cache-Control"].startswith("public")
    assert fresh.headers["Cache-Control"] == "no-store"
