import json

import pytest

from marginlab.experiment.link import from_link
from marginlab.player.packing import pack
from marginlab.shows.experiments import single_show
from marginlab.text import catalogue
from pages.site.routes import preview
from tests.pages.asking import request


def ask(name, query):
    return preview(request(query, name=name))


@pytest.mark.parametrize(("name", "value"), [("C", "0.3"), ("noise", "0.1"), ("passes", "2")])
def test_a_preview_is_the_show_of_the_changed_link(name, value):
    link = "algo=pa1&C=2&data=moons&reference=1&lang=ja"
    show = single_show(from_link(f"{link}&{name}={value}"), catalogue("ja"), reference=True)
    assert ask(name, f"{link}&to={value}").body == pack(show)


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
