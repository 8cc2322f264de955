"""Files that were asked for: made in turn, on whichever page the visitor has gone to meanwhile."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st

from learners import InputError
from marginlab.export.formats import KINDS, caveat, file_name
from marginlab.export.subject import Subject
from pages.shared.mailbox import current_mailbox
from pages.shared.session import Session
from pages.shared.widgets import alert


@dataclass(frozen=True)
class Order:
    """A file that was asked for, of the experiment as it was at that moment."""

    subject: Subject
    kind: str
    ending: str


def fulfil(session: Session) -> None:
    """An order stays until its file is made, so a rerun that interrupts it starts it again."""
    if not session.orders:
        return
    text, mailbox = session.text, current_mailbox()
    bar = st.container(key="making").empty()

    def progress(items: Sequence[Any]) -> Iterator[Any]:
        for done, item in enumerate(items):
            bar.progress(done / len(items), text("export.progress", done=done, total=len(items)))
            yield item

    for order in list(session.orders):
        bar.progress(0, text("export.working"))
        try:
            content = KINDS[order.kind].make(order.subject, order.ending, progress)
        except InputError as error:
            alert(text.error(error))
        except Exception:  # a fault must not come back with every rerun
            session.orders.remove(order)
            raise
        else:
            # An interrupted rerun may finish its file too, but stops here.
            bar.empty()
            if words := caveat(order.subject, order.kind):
                alert(words)
            mailbox.post(file_name(order.subject, order.kind, order.ending), content)
        session.orders.remove(order)
    bar.empty()
