"""Which page an address opens. `web/app/navigation.js` draws the links to them."""

from importlib import import_module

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
    pages = [
        st.Page(page, title=text(f"page.{name}"), url_path=name, default=name == "playground")
        for name, page in PAGES.items()
    ]
    st.navigation(pages, position="hidden").run()
