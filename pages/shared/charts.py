"""Plotly charts, for the pictures that do not move."""

from typing import Any

import streamlit as st

from marginlab.palette import DARK, LIGHT


def palette() -> dict[str, str]:
    return DARK if st.context.theme.type == "dark" else LIGHT


def chart(figure: Any, **options: Any) -> None:
    st.plotly_chart(figure, height=600, config={"displayModeBar": False}, **options)
