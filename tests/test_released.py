"""The interface of the first release. Its fixture never changes; a later release adds another."""

import json
from pkgutil import resolve_name

import pytest

from learners import LEARNERS
from marginlab.cli import COMMANDS, parser_for
from marginlab.data import SOURCES
from marginlab.data.preparation import Preparation
from marginlab.experiment import Training
from marginlab.experiment.link import read_link
from marginlab.experiment.page_settings import Position
from marginlab.text import LANGUAGES
from pages.site import PAGES
from pages.site.routes import routes
from pages.site.tab import SETTINGS
from tests.interface import flag_facts, name_facts, parameter_facts
from tests.samples import ROOT

RELEASED = json.loads((ROOT / "tests/fixtures/interface-v1.json").read_text("utf-8"))
PARTS = {
    **{f"algo={key}": kind for key, kind in LEARNERS.items()},
    **{f"data={key}": kind for key, kind in SOURCES.items()},
    **{f"/{page}": kind for page, kind in SETTINGS.items()},
    **{"preparation": Preparation, "training": Training, "position": Position},
}

# The user docs show the packages' own names, and nothing that lies deeper in them.
NAMES = [name for name in RELEASED["names"] if name.startswith(("learners:", "marginlab:"))]


def lost(released, present):
    return sorted(set(released) - set(present))


@pytest.mark.parametrize("name", NAMES)
def test_a_name_keeps_its_attributes_arguments_and_defaults(name):
    assert lost(RELEASED["names"][name], name_facts(resolve_name(name))) == []


def test_the_commands_keep_their_flags():
    assert lost(RELEASED["flags"], flag_facts(parser_for(list(COMMANDS)))) == []


def test_the_server_keeps_its_routes_and_languages():
    served = [*(f"/{page}" for page in PAGES), *(route.path for route in routes())]
    assert lost(RELEASED["routes"], served) == []
    assert lost(RELEASED["languages"], LANGUAGES) == []


@pytest.mark.parametrize("part", RELEASED["parameters"])
def test_a_link_keeps_its_keys_choices_and_defaults(part):
    released = RELEASED["parameters"][part]
    assert lost(released, parameter_facts(PARTS[part].params)) == []

    defaults = [fact for fact in released if "=" in fact and not fact.endswith("=")]
    chosen = [part] if "=" in part else []
    experiment, unused = read_link("&".join([*chosen, *defaults, "lang=ja"]))
    assert unused == [] and experiment == read_link("&".join(chosen))[0]
