"""Shows a table that `marginlab.text.markup` wrote."""

from pathlib import Path

import streamlit as st

STYLE = (Path(__file__).parent / "tables.css").read_text(encoding="utf-8")


def show_table(html: str) -> None:
    st.html(f"<div>{html}<style>{STYLE}</style></div>")
