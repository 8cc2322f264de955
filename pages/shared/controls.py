"""One widget for each kind of declared parameter, and the groups that make up the sidebar."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import streamlit as st

from learners import Choice, Flag, InputError, Whole
from learners.params import Param, Quantity
from marginlab.data.clouds import Cloud
from marginlab.data.own import NO_POINTS, Own, most_linked
from marginlab.data.typed_numbers import values_for
from marginlab.experiment import Experiment
from marginlab.experiment.training import SLIDERS, Training
from marginlab.lecture.limits import MAX_SCENES
from marginlab.text import LANGUAGES, catalogue
from marginlab.work.bench import own_points
from pages.shared import components
from pages.shared.choosers import learner_chooser, pair_menu, source_chooser
from pages.shared.point_table import listen_to_table, point_table
from pages.shared.session import Session, literal
from pages.shared.start_box import start_box
from pages.shared.upload import upload_button
from pages.shared.widgets import Setter, action, explained, mirror


def control(
    session: Session, owner: str, param: Param[Any], value: Any, setter: Setter, slot: int = 0
) -> None:
    text, key = session.text, f"{owner}-{slot}-{param.name}"
    label, hint = text.param(owner, param), text.param(owner, param, "help")
    if isinstance(param, Quantity):
        stops = sorted({*param.stops(), value})
        dial = {
            "name": param.name,
            "slot": slot,
            "label": label,
            "help": hint,
            "typed": text("controls.value", name=label),
            "stops": [param.format(stop) for stop in stops],
            "chosen": stops.index(value),
        }
        components.slider(key, dial, partial(slide, session, label, param, setter))
    elif isinstance(param, Choice):
        names = partial(text.option, owner, param)
        options = mirror(session, key, value, setter)
        st.selectbox(label, param.options, format_func=names, help=hint, **options)
    elif isinstance(param, Flag):
        st.toggle(label, help=hint, **mirror(session, key, value, setter))


def slide(
    session: Session, label: str, param: Quantity[Any], setter: Setter, message: dict[str, Any]
) -> None:
    def change() -> None:
        entry = str(message.get("value"))
        values = values_for(param, entry)
        if len(values) != 1:
            code = "not_whole_in_range" if isinstance(param, Whole) else "not_in_range"
            details = {"name": label, "allowed": param.interval, "value": literal(entry)}
            raise InputError(
                f"{param.name} is unread", "two_readings" if values else code, **details
            )
        setter(values[0])

    session.attempt(change)
    session.dragging = not message.get("ended")


def experiment_controls(
    session: Session, owner: str, params: Iterable[Param[Any]], slot: int = 0
) -> None:
    for param in params:
        setter = partial(session.set_value, param.name, slot=slot)
        control(session, owner, param, session.experiment.value(param.name, slot), setter, slot)


def setting_control(session: Session, page: str, name: str) -> None:
    settings = session.settings[page]
    control(
        session,
        page,
        settings.params[name],
        getattr(settings, name),
        partial(session.set_setting, page, name),
    )


def view_switch(session: Session, page: str) -> None:
    """The choice between a page's pictures."""
    text, settings = session.text, session.settings[page]
    st.segmented_control(
        text("controls.view"),
        settings.params["view"].options,
        format_func=lambda name: text(f"{page}.view.{name}"),
        required=True,
        help=text(f"{page}.view_help"),
        width="stretch",
        **mirror(
            session, f"{page}-view", settings.view, partial(session.set_setting, page, "view")
        ),
    )


def folded(session: Session, name: str, label: str, content: Callable[[], object]) -> None:
    """A group that costs nothing while it is closed, and stays as it was left."""

    def remember(is_open: bool) -> None:
        (session.unfolded.add if is_open else session.unfolded.discard)(name)

    key = f"group-{name}"
    st.session_state[key] = name in session.unfolded
    group = st.expander(label, key=key, on_change=lambda: remember(st.session_state[key]))
    if group.open:
        with group:
            content()


def learner_controls(
    session: Session,
    slot: int = 0,
    without: Iterable[str] = (),
    tucked: bool = False,
    on_words: bool = False,
) -> None:
    """If `tucked`, all but the first setting wait behind `more_switch`, with the learner's card."""
    learner = session.experiment.learners[slot]
    learner_chooser(session, slot, on_words)
    params = [param for param in learner.active_params if param.name not in without]
    experiment_controls(session, learner.key, params[:1] if tucked else params, slot)
    if tucked:
        with st.container(key="more-learner"):
            experiment_controls(session, learner.key, params[1:], slot)
            learner_card(session)


def learner_card(session: Session) -> None:
    text, learner = session.text, session.experiment.learner

    def card() -> None:
        for field in ("idea", "solves", "use", "paper"):
            if words := text.learner(learner, field):
                explained(session, f"**{text(f'card.{field}')}**  \n{words}")

    folded(session, "about", text("controls.about"), card)


def data_controls(session: Session, learners: int = 1, without: Iterable[str] = ()) -> None:
    source_controls(session)
    data_groups(session, learners, without)


def source_controls(session: Session) -> None:
    """The choice of data, and the ways back from what was done to it."""
    text, experiment = session.text, session.experiment
    source_chooser(session)
    pair_menu(session, "sidebar")
    if isinstance(experiment.source, Own):
        listen_to_table(session, "points")
        folded(session, "type", text("own.type"), partial(point_table, session, "points"))
        file_controls(session)
    if flipped := experiment.preparation.flip:
        undo = partial(session.set_value, "flip", ())
        label = text("controls.unflip", count=len(flipped))
        action(session, label, undo, help=text("controls.unflip_help"), width="stretch")
    earlier_work(session)


def data_groups(session: Session, learners: int = 1, without: Iterable[str] = ()) -> None:
    """The data's shape, its preparation, and the training of the first `learners` learners."""
    text, experiment = session.text, session.experiment
    source, preparation = experiment.source, experiment.preparation
    hidden = {*without, "points"} | ({"subsample"} - preparation.changed.keys())
    hidden |= idle_preparation(experiment)
    for name, owner, params in (
        ("data", source.key, source.active_params),
        ("preparation", "preparation", preparation.active_params),
    ):
        if shown := [param for param in params if param.name not in hidden]:
            label = (name == "preparation" and prepared(session)) or text(f"controls.{name}")
            folded(session, name, label, partial(experiment_controls, session, owner, shown))
    if experiment.training_params(learners):
        content = partial(training_controls, session, learners, without)
        folded(session, "training", text("controls.training"), content)


def idle_preparation(experiment: Experiment) -> set[str]:
    """The settings that have no effect on these points."""
    has_test_set = isinstance(experiment.source, Cloud) or bool(own_points(experiment).held_out)
    is_idle = {
        "hold_out": has_test_set,
        "split": has_test_set or not experiment.preparation.hold_out,
        "features": experiment.flat.points.dimension != 2,
    }
    return {name for name in is_idle if is_idle[name]}


def training_controls(session: Session, learners: int = 1, without: Iterable[str] = ()) -> None:
    """A start that the three sliders cannot show, in the course's notation, is typed."""
    experiment = session.experiment
    params, dimension = experiment.training_params(learners), experiment.points.dimension
    is_typed = Training.initial in params and (
        dimension > 2 or Training.w1 not in params or experiment.convention.bias_form != "last"
    )
    hidden = {*without, *(SLIDERS if is_typed else ())}
    experiment_controls(session, "training", [each for each in params if each.name not in hidden])
    if is_typed:
        start_box(session)


def prepared(session: Session) -> str:
    """A preparation changes what the points are, so it is named even while it is folded away."""
    text = session.text
    in_force = [
        text(f"controls.prepared.{value if key == 'features' else key}", count=value)
        for key, value in session.experiment.preparation.changed.items()
        if key not in {"flip", "pair", "split", *idle_preparation(session.experiment)}
    ]
    return text("controls.prepared.all", steps=" · ".join(in_force)) if in_force else ""


def more_switch(session: Session) -> None:
    """Shows the containers whose keys start with `more-`. The browser keeps the choice."""
    labels = [session.text("controls.more"), session.text("controls.fewer")]
    data = {"name": "settings", "labels": labels, "otherwise": not session.welcome}
    components.mount("preference", "settings", data | {"note": prepared(session)})


def earlier_work(session: Session) -> None:
    """One button undoes the last loss; where there were more, a menu offers each."""
    text, hint = session.text, session.text("work.earlier_help")

    def name(experiment: Experiment) -> str:
        if count := len(points := own_points(experiment)):
            named = points.features != NO_POINTS.features and len(earlier) > 1
            return text("work.points", count=count) + f" {literal(points.features[0])}" * named
        source = text(f"source.{experiment.source.key}")
        return text("work.flips", count=len(experiment.preparation.flip), source=source)

    earlier = session.retrievable
    look: dict[str, Any] = {"help": hint, "icon": ":material/undo:", "width": "stretch"}
    if len(earlier) == 1:
        label = text("work.bring_back", what=name(earlier[0]))
        action(session, label, partial(session.bring_back, earlier[0]), key="earlier", **look)
    elif earlier:
        options = {f"{k} · {name(each)}": each for k, each in enumerate(earlier, start=1)}

        def choose() -> None:
            session.attempt(partial(session.bring_back, options[st.session_state["earlier-menu"]]))

        st.menu_button(text("work.earlier"), options, key="earlier-menu", on_click=choose, **look)


def file_controls(session: Session) -> None:
    upload_button(session)
    if not session.experiment.source.fits_in_link:
        limit = most_linked(own_points(session.experiment).dimension)
        st.caption(session.text("own.unlinked", limit=limit))


def reading_switches(session: Session) -> None:
    """The language, and large text."""

    def hear(message: dict[str, Any]) -> None:
        session.large = message["value"] is True

    label, hint = session.text("app.large"), session.text("app.large_help")
    data = {"name": "large", "labels": [label, label], "help": hint, "known": session.large}
    components.listen("large", hear)
    with st.container(key="reading", horizontal=True, vertical_alignment="center", width="content"):
        st.segmented_control(
            session.text("app.language"),
            LANGUAGES,
            format_func=lambda language: catalogue(language)("app.language_name"),
            required=True,
            label_visibility="collapsed",
            **mirror(session, "lang", session.language, partial(setattr, session, "language")),
        )
        components.mount("preference", "large", data, width="content")


def deck_button(session: Session, playing: bool = True) -> None:
    """Adds what the player shows to the deck in the browser, which the session never sees."""
    if not playing:
        st.caption(session.text("capture.no_view"))
        return
    words = session.text.section("capture") | {"limit": str(MAX_SCENES)}
    components.mount("capture", "capture", {"words": words})
