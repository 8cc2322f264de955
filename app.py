"""Margin Lab. Start it with `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from pages.site import main
from pages.site.key_link import KeyLink
from pages.site.quiet_outage import QuietOutage
from pages.site.routes import routes
from pages.site.server import lifespan
from pages.site.static_files import StaticFilesInMemory

middleware = [Middleware(each) for each in (KeyLink, QuietOutage, StaticFilesInMemory)]
# A callable entry point keeps Streamlit from treating `pages/` as its own kind of page folder.
app = st.App(main, routes=routes(), middleware=middleware, lifespan=lifespan)
