"""Our one component. It asks for all that it shows over HTTP, so no change on it causes a rerun."""

from typing import Any
from uuid import uuid4

import streamlit as st

from marginlab.service import PAGES, navigation_in
from marginlab.text import LANGUAGES, Catalogue, catalogue
from marginlab.views.page import Page

SCRIPT = """
const {{ load }} = await import(new URL("player.js", document.baseURI));
export default load("app/streamlit.js").{name};
"""


def session_text() -> Catalogue:
    """The titles and My class are Streamlit's, so the session has to know the language."""
    if "language" not in st.session_state:
        linked = st.query_params.get("lang", "").strip().lower()
        speak(linked if linked in LANGUAGES else (st.context.locale or "")[:2])
    return catalogue(st.session_state.language)


def speak(language: object) -> None:
    st.session_state.language = language if language in LANGUAGES else "en"


def component(name: str, data: dict[str, Any], **callbacks: Any) -> Any:
    """`name` is a function of `web/app/streamlit.js`, which is called again after each rerun."""
    script, text = SCRIPT.format(name=name), session_text()
    made = st.components.v2.component(f"marginlab_{name}", js=script, isolate_styles=False)
    data |= {"language": text.language, "menu": navigation_in(text.language), "rerun": uuid4().hex}
    return made(key=name, data=data, **callbacks)


def mount(page: type[Page]) -> None:
    data = {"page": page.name, "pages": [*PAGES]}
    component("lab", data, on_language_change=lambda: speak(st.session_state.lab.language))
