"""Margin Lab. Start it with `streamlit run app.py`."""

import streamlit as st

from pages.site import lifespan, main
from pages.site.routes import routes

# A callable entry point keeps Streamlit from treating `pages/` as its own kind of page folder.
app = st.App(main, routes=routes(), lifespan=lifespan)
