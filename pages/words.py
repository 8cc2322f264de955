"""`/words`: the same learners on texts, one text at a time."""

from functools import partial

import streamlit as st

from learners import InputError
from marginlab.experiment import MAX_LEARNERS
from marginlab.experiment.page_settings import STEP, WordsSettings
from marginlab.export.words import words_file
from marginlab.shows.building import OPENING
from marginlab.words.experiment import TRAINING, TextExperiment
from pages.shared import components, controls, own_texts
from pages.shared.address import read_address
from pages.shared.mailbox import Message, current_mailbox
from pages.shared.main_area import MainArea
from pages.shared.session import Seek, Session, current_session
from pages.shared.widgets import action

PAGE = "words"
RIVALS = ("arow", "pa", "perceptron", "svm")
OFFERS = {"page": "html", "now": "csv", "final": "csv"}
FIRST_STEP = 2  # of the dozen texts: a word that the first has moved comes again


def page() -> None:
    visitor = current_session()
    session = visitor.lent_to(visitor.words, PAGE)
    if PAGE not in session.settings:
        session.settings[PAGE] = WordsSettings(
            corpus="dozen_ja" if session.language == "ja" else "dozen"
        )
    if not (session.arrival or {}).keys() - {"lang"}:
        session.seeks.setdefault(PAGE, Seek(FIRST_STEP, OPENING, asked=False))
    settings = read_address(session, PAGE, WordsSettings, MAX_LEARNERS)
    subject = TextExperiment(session.experiment, settings, next(iter(session.corpora), None))
    own = subject.own if settings.corpus == "own" else None
    area = MainArea(session, PAGE, subject.experiment, own)
    is_shown = len(subject.corpus) > 0 and play(area, subject)
    if not len(subject.corpus):
        area.notices.info(session.text("words.none_yet"))
    with st.sidebar:
        learners(session)
        controls.control(
            session, PAGE, WordsSettings.corpus, settings.corpus, partial(turn_to, session)
        )
        own_texts.texts_controls(session, PAGE)
        controls.folded(
            session,
            "word-training",
            session.text("controls.training"),
            partial(training, session, subject),
        )
        if is_shown:
            downloads(session, subject)
            controls.deck_button(session)
        controls.reading_switches(visitor)


def turn_to(session: Session, corpus: str) -> None:
    session.settings[PAGE] = session.use_texts(session.settings[PAGE], corpus)


def play(area: MainArea, subject: TextExperiment) -> bool:
    """Whether there is a run to show."""
    session = area.session
    try:
        with area.training():
            show = area.show()
    except InputError as error:
        area.refuse(error, session.explain(error), area.fewer_passes(error, len(subject.corpus)))
        return False
    area.send(show)
    return True


def learners(session: Session) -> None:
    text, racing = session.text, session.experiment.learners
    if len(racing) == 1:
        controls.learner_controls(session, on_words=True)
    else:
        for slot, learner in enumerate(racing):
            label = text("compare.slot", slot=slot + 1, name=text.learner(learner))
            controls.folded(session, f"word-slot-{slot}", label, partial(rival, session, slot))
    if len(racing) < MAX_LEARNERS:
        add = partial(session.add_learner, RIVALS)
        action(
            session,
            text("words.race"),
            add,
            help=text("words.race_help"),
            key="add",
            width="stretch",
        )


def rival(session: Session, slot: int) -> None:
    controls.learner_controls(session, slot, on_words=True)
    remove = partial(session.remove_learner, slot)
    action(session, session.text("compare.remove"), remove, key=f"remove-{slot}")


def training(session: Session, subject: TextExperiment) -> None:
    experiment, preparation = subject.experiment, subject.experiment.preparation
    controls.setting_control(session, PAGE, "tokens")
    params = [param for param in experiment.training.active_params if param.name in TRAINING]
    controls.experiment_controls(session, "training", params)
    if not subject.whole.held_out:
        names = ["hold_out", "split"] if preparation.hold_out else ["hold_out"]
        controls.experiment_controls(
            session, "preparation", map(preparation.params.__getitem__, names)
        )


def downloads(session: Session, subject: TextExperiment) -> None:
    text, keys = session.text, "-".join(learner.key for learner in subject.experiment.learners)

    def send(message: Message) -> None:
        kind, screen = message["value"]["kind"], message["value"]["screen"]
        step = None if kind == "final" else STEP.check(screen["step"])
        name = f"{keys}-words{f'-step-{step}' * (kind == 'now')}.{OFFERS[kind]}"
        current_mailbox().post(name, words_file(subject, OFFERS[kind], text, step))

    components.listen("downloads", lambda message: session.attempt(partial(send, message)))
    rows = [
        {
            "kind": kind,
            "label": text(f"words.export.{kind}"),
            "help": text(f"words.export.{kind}_help"),
            "endings": [ending],
        }
        for kind, ending in OFFERS.items()
    ]
    menu = st.popover(text("export.title"), icon=":material/download:", width="stretch")
    with menu.container(width=300, height=104, border=False):
        components.downloads(rows)
