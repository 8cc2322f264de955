"""The table in which the user's own points are typed or pasted."""

from dataclasses import replace

import streamlit as st

from marginlab.data.own import Own
from marginlab.data.typed import COLUMNS, TypedTable
from pages.session import Session, literal

ROW_PIXELS = 28
ROWS_SHOWN = 6  # fixed, as a change of height would reset the editor


def point_table(session: Session) -> None:
    import pandas as pd  # slow to import, and not needed for the first picture

    text, table = session.text, current_table(session)
    key = f"points-{table.id}"

    def change() -> None:
        points = table.edit(st.session_state[key])
        session.use(session.experiment.with_source(Own(points=points)))

    # Text, so that a paste keeps its decimal commas and class names, and 1/3 can be typed.
    columns = {
        name: st.column_config.TextColumn(text(f"own.column.{name}"), width=56, alignment="right")
        for name in COLUMNS
    }
    st.data_editor(
        pd.DataFrame(table.start, columns=COLUMNS, dtype="string"),
        column_config=columns,
        num_rows="dynamic",
        hide_index=True,
        row_height=ROW_PIXELS,
        height=ROW_PIXELS * ROWS_SHOWN + 38,
        placeholder="",
        key=key,
        on_change=session.attempt,
        args=(change,),
    )
    notes = [note.written(text, literal) for note in table.notes]
    st.caption("  \n".join(notes) or text("own.type_help"))


def current_table(session: Session) -> TypedTable:
    """The editor starts afresh when the points change by other means, or it has been hidden."""
    table, points = session.typed, session.experiment.source.load()
    if table is None or (table.points != points and not session.dragging):
        table = TypedTable.of(points)
    elif f"points-{table.id}" not in st.session_state:
        table = replace(table, start=table.rows)
    session.typed = table
    return table
