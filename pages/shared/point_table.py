"""The table in which the user's own points are typed or pasted."""

from typing import Any

import streamlit as st

from marginlab.data.own import MAX_FEATURES
from marginlab.data.pasting import paste_in, rows_after, whole_table
from marginlab.data.points import DataError
from marginlab.data.reading.choosing import SIDE_NOTES
from marginlab.data.typed import rows_in
from pages.shared import components
from pages.shared.session import Session, literal

MOST_PASTES = 50  # that wait for one reply
WORDS = ("cell", "remove_row", "clear_table", "feature", "add_feature", "remove_feature")


def listen_to_table(session: Session, key: str) -> None:
    """Even while it is folded away, as it is when keys typed before a reload arrive."""

    def take(value: Any) -> None:
        """The cells; or, after a paste, an object that also has the texts that were pasted."""
        cells, pastes = (value["rows"], value["pastes"]) if isinstance(value, dict) else (value, [])
        rows = rows_in(cells)
        try:
            for paste in map(paste_in, pastes[:MOST_PASTES]):
                if points := whole_table(paste):
                    session.type_rows(rows)
                    session.use_points(points)
                    rows = session.table.rows
                else:
                    rows = rows_after(rows, paste)
        finally:  # What was typed counts even if a paste is refused.
            session.type_rows(rows)

    components.listen(key, lambda message: session.attempt(lambda: take(message["value"])))


def point_table(session: Session, key: str) -> None:
    text, table = session.text, session.table
    words = {name: text.first(f"own.{name}") for name in WORDS}
    components.mount(
        "table", key, {"rows": table.text, "mostFeatures": MAX_FEATURES, "words": words}
    )
    if table not in session.tables:  # it is as the points are, so there is nothing to remark on
        st.caption(text("own.type_help"))
    elif isinstance(table.reading, DataError):
        st.warning(session.explain(table.reading))
    else:
        # To a multi-class learner, no class is +1.
        unsaid = SIDE_NOTES if session.experiment.learner.is_multiclass else ()
        notes = [note.written(text, literal) for note in table.notes if note.key not in unsaid]
        st.caption("  \n".join(notes) or text("own.type_help"))
