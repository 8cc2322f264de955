"""The interface of the first release. Its fixture never changes; a later release adds another."""

import json
import re
from pkgutil import resolve_name

import pytest

from learners import LEARNERS
from marginlab.cli import COMMANDS, parser_for
from marginlab.data import SOURCES
from marginlab.data.preparation import Preparation
from marginlab.experiment import Training
from marginlab.experiment.link import read_link
from marginlab.service import PAGES
from marginlab.text import LANGUAGES
from marginlab.views.viewpoint import ViewSettings
from pages import site
from tests.interface import flag_facts, name_facts, parameter_facts
from tests.samples import ROOT

RELEASED = json.loads((ROOT / "tests/fixtures/interface-v1.json").read_text("utf-8"))
PARTS = {
    **{f"algo={key}": kind for key, kind in LEARNERS.items()},
    **{f"data={key}": kind for key, kind in SOURCES.items()},
    **{f"/{name}": page.Settings for name, page in PAGES.items()},
    **{"preparation": Preparation, "training": Training, "position": ViewSettings},
}

FOR_DEVELOPERS = ("architecture.md", "performance.md")
USER_DOCS = [ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/*.*")]
CODE = re.compile(r"```.*?```|`[^`]*`", re.DOTALL)


def code_in(file):
    text = file.read_text("utf-8")
    return " ".join(CODE.findall(text)) if file.suffix == ".md" else text


# Only what the user docs show is promised: a package's own names, and attributes that they name.
SHOWN = " ".join(code_in(file) for file in USER_DOCS if file.name not in FOR_DEVELOPERS)
WORDS = set(re.findall(r"\w+", SHOWN))
NAMES = [
    f"{package}:{name}"
    for package, name in (each.split(":") for each in RELEASED["names"])
    if package in ("learners", "marginlab") and name in WORDS
]


def is_shown(fact):
    member = re.match(r"(?:\.|is )(\w+)", fact)
    return not member or member[1] in WORDS or member[1].startswith("__")


def lost(released, present):
    return sorted(set(released) - set(present))


@pytest.mark.parametrize("name", NAMES)
def test_a_name_keeps_its_attributes_arguments_and_defaults(name):
    assert lost(filter(is_shown, RELEASED["names"][name]), name_facts(resolve_name(name))) == []


def test_the_commands_keep_their_flags():
    assert lost(RELEASED["flags"], flag_facts(parser_for(list(COMMANDS)))) == []


def test_the_server_keeps_its_pages_and_languages():
    pages = [part for part in RELEASED["parameters"] if part.startswith("/")]
    assert lost(pages, (f"/{page}" for page in site.PAGES)) == []
    assert lost(RELEASED["languages"], LANGUAGES) == []


@pytest.mark.parametrize("part", RELEASED["parameters"])
def test_a_link_keeps_its_keys_choices_and_defaults(part):
    released = RELEASED["parameters"][part]
    assert lost(released, parameter_facts(PARTS[part].params)) == []

    defaults = [fact for fact in released if "=" in fact and not fact.endswith("=")]
    chosen = [part] if "=" in part else []
    experiment, unused = read_link("&".join([*chosen, *defaults, "lang=ja"]))
    assert unused == [] and experiment == read_link("&".join(chosen))[0]
