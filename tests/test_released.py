"""The interface of the first release. Its fixture never changes; a later release adds another."""

import json
from importlib import import_module
from pkgutil import resolve_name

import pytest

from learners import LEARNERS
from marginlab.cli import COMMANDS, parser_for
from marginlab.data import SOURCES
from marginlab.data.preparation import Preparation
from marginlab.experiment import Experiment, Training
from marginlab.experiment.link import read_link
from marginlab.experiment.page_settings import Position
from marginlab.text import LANGUAGES, catalogue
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

# These drew the figures. No doc named them and no package exported from them.
INSIDE_FIGURES = [
    "charts",
    "legend",
    "levels",
    "marks",
    "pen",
    "plane",
    "scene",
    "sheets",
    "surfaces",
    "vectors",
]


def lost(released, present):
    return sorted(set(released) - set(present))


def test_every_module_can_be_imported():
    for module in lost(RELEASED["modules"], [f"marginlab.figures.{m}" for m in INSIDE_FIGURES]):
        package, _, name = module.rpartition(".")
        imported = import_module(module)
        assert not package or getattr(import_module(package), name) is imported


def test_an_old_path_gives_the_moved_module_itself_with_its_old_names():
    from marginlab import link, views

    payload = import_module("marginlab.player.payload")
    assert link.read_link is read_link
    assert views.CompareView is SETTINGS["compare"]
    run = payload.describe((experiment := Experiment()).run(), catalogue(), experiment.points)
    assert payload.show_of([run], catalogue(), mine=1)["mine"] == 1
    with pytest.raises(ModuleNotFoundError):
        import_module("marginlab.nowhere")


@pytest.mark.parametrize("name", RELEASED["names"])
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
