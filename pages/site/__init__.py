"""The navigation."""

from importlib import import_module
from typing import Any

import streamlit as st

from marginlab import service
from marginlab.player.bundle import WEB
from pages import teacher
from pages.lab import session_text

ICON = (WEB / "icon.svg").read_text(encoding="utf-8")
MODULES = {name: import_module(f"pages.{name}") for name in service.PAGES} | {"class": teacher}
PAGES = {name: module.page for name, module in MODULES.items()}


def main() -> None:
    text = session_text()
    st.set_page_config(page_title=text("app.name"), page_icon=ICON, layout="wide")

    def entry(name: str) -> Any:
        title, is_front = text(f"page.{name}"), name == "playground"
        return st.Page(PAGES[name], title=title, url_path=name, default=is_front)

    sections = {
        section and text(f"section.{section}"): [*map(entry, names)]
        for section, names in service.SECTIONS.items()
    }
    st.navigation(sections, position="top").run()
