import json

import pytest
from starlette.requests import Request

from marginlab.experiment.link import from_link
from marginlab.homework.worked import homework_show
from marginlab.player.packing import pack
from marginlab.shows.experiments import race_show, single_show, sweep_show
from marginlab.text import catalogue
from pages.site.routes import preview


def ask(name, query):
    scope = {"type": "http", "path": "/", "headers": [], "query_string": query.encode()}
    return preview(Request(scope | {"path_params": {"name": name}}))


@pytest.mark.parametrize(("name", "value"), [("C", "0.3"), ("noise", "0.1"), ("passes", "2")])
def test_a_preview_is_the_show_of_the_changed_link(name, value):
    link = "algo=pa1&C=2&data=moons&reference=1&lang=ja"
    show = single_show(from_link(f"{link}&{name}={value}"), catalogue("ja"), reference=True)
    assert ask(name, f"{link}&to={value}").body == pack(show)


def test_every_page_has_previews_and_only_own_points_are_kept_from_a_proxy():
    text, race = catalogue(), "algo=pa1&algo=pa2&view=overlay"
    reply = ask("C", f"{race}&page=compare&slot=1&to=0.5")
    assert reply.body == pack(race_show(from_link("algo=pa1&algo=pa2&C.2=0.5"), text, "overlay"))
    assert reply.headers["Cache-Control"].startswith("public")
    swept = sweep_show(from_link("algo=pa1&n=10&passes=2"), "C", text)
    assert ask("passes", "algo=pa1&n=10&vary=C&page=explore&to=2").body == pack(swept)
    own = "algo=pa1&data=own&points=1_2_1~0_1_-1"
    reply = ask("C", f"{own}&page=exercises&to=2")
    assert reply.body == pack(homework_show(from_link(f"{own}&C=2"), "en"))
    assert reply.headers["Cache-Control"].startswith("private")


@pytest.mark.parametrize(
    ("name", "query"),
    [
        ("C", "algo=pa1&to=-1"),
        ("C", "algo=pa1&to=nan"),
        ("C", "algo=pa1"),
        ("C", "algo=perceptron&to=1"),
        ("__class__", "to=1"),
        ("passes", "n=20000&to=11"),
        ("eta", "data=own&to=1"),
    ],
)
def test_what_cannot_be_run_is_refused_with_a_reason(name, query):
    assert len(json.loads(ask(name, query).body[4:])["refusal"]) > 15
