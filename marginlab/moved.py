"""Keeps the first release's imports working: an old path gives the module at its new one."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pkgutil import resolve_name
from types import ModuleType

MODULES = {
    "marginlab.diagnosis": "marginlab.analysis.diagnosis",
    "marginlab.export.command": "marginlab.cli.export",
    "marginlab.homework.sheets": "marginlab.homework.worksheets",
    "marginlab.link": "marginlab.experiment.link",
    "marginlab.luck": "marginlab.analysis.luck",
    "marginlab.markup": "marginlab.text.markup",
    "marginlab.outcome": "marginlab.analysis.outcome",
    "marginlab.player.blank": "marginlab.shows.blank",
    "marginlab.player.payload": "marginlab.shows.runs",
    "marginlab.player.shows": "marginlab.shows.experiments",
    "marginlab.presets": "marginlab.experiment.races",
    "marginlab.saved": "marginlab.experiment.saved",
    "marginlab.separation": "marginlab.analysis.separation",
    "marginlab.step_table": "marginlab.analysis.step_table",
    "marginlab.sweep": "marginlab.analysis.sweep",
    "marginlab.trace_command": "marginlab.cli.trace",
    "marginlab.views": "marginlab.experiment.page_settings",
}
# By old path, the names that did not go with their module.
NAMES = {
    "marginlab.player.payload": {
        "Json": "builtins:dict",
        "show_of": "marginlab.shows.building:show_of",
    },
    "marginlab.sweep": {"Progress": "marginlab.analysis.sweep:ProgressBar"},
    "marginlab.views": {
        f"{page}View": f"marginlab.experiment.page_settings:{page}Settings"
        for page in ("Playground", "Compare", "Explore")
    },
}


class Forwarder(MetaPathFinder, Loader):
    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MODULES else None

    def exec_module(self, module: ModuleType) -> None:
        old = module.__name__
        moved = import_module(MODULES[old])
        for name, home in NAMES.get(old, {}).items():
            setattr(moved, name, resolve_name(home))
        sys.modules[old] = moved  # an import gives whatever it finds here afterwards
