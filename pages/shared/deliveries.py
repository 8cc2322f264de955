"""Files that were asked for: made in turn, on whichever page the visitor has gone to meanwhile."""

from dataclasses import dataclass

import streamlit as st

from learners import InputError
from marginlab.export.formats import file_name, file_of
from marginlab.export.subject import Subject
from marginlab.waiting import Busy, Progress, waiting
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

    def check(progress: Progress | None) -> None:
        done, total = progress or (0, 0)
        words = text("export.progress" if total else "export.working", done=done, total=total)
        bar.progress(done / max(1, total), words)

    for order in list(session.orders):
        check(None)
        try:
            with waiting(check):
                content, caveat = file_of(order.subject, order.kind, order.ending)
        except InputError as error:
            alert(text.error(error))
        except Busy:
            raise
        except Exception:  # a fault must not come back with every rerun
            session.orders.remove(order)
            raise
        else:
            # An interrupted rerun may finish its file too, but stops here.
            bar.empty()
            if caveat:
                alert(caveat)
            mailbox.post(file_name(order.subject, order.kind, order.ending), content)
        session.orders.remove(order)
    bar.empty()
