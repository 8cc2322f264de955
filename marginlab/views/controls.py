"""The few kinds of control that a page is made of. `web/app/controls/` draws them.

A control that can be used has `then`, which takes its new value and gives the changed page. So a
browser can do only what it has been offered.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, Literal, NotRequired, Required, TypedDict, TypeVar, Unpack, cast

from learners import Choice, InputError, Whole
from learners.params import Param, Quantity
from marginlab.data.typed_numbers import values_for
from marginlab.text import Catalogue
from marginlab.text.prose import literal

T = TypeVar("T")
Handler = Callable[[Any], Any]
Tone = Literal["plain", "note", "caption", "title", "code", "success", "info", "warning", "error"]


class Option(TypedDict):
    value: str
    label: str
    about: NotRequired[str]
    group: NotRequired[str]
    isFurther: NotRequired[bool]  # It waits behind a search.
    disabled: NotRequired[bool]


class Order(TypedDict):
    """A file that a button downloads."""

    kind: str
    ending: str
    curves: NotRequired[bool]


class Looks(TypedDict, total=False):
    help: str
    look: str
    placeholder: str
    disabled: bool


class Control(Looks, total=False):
    kind: Required[str]
    id: str
    label: str
    value: Any
    options: list[Option]
    stops: list[str]  # of a slider, as a link writes them
    controls: list["Control"]
    order: Order
    then: Handler


Controls = Iterable[Control]


def control_of(kind: str, id: str, label: str, looks: Looks) -> Control:
    return cast(Control, {"kind": kind, "id": id, "label": label, **looks})


def button(id: str, label: str, then: Callable[[], Any], **looks: Unpack[Looks]) -> Control:
    return control_of("button", id, label, looks) | {"then": lambda _: then()}


def download(order: Order, label: str, **looks: Unpack[Looks]) -> Control:
    name = f"{order['kind']}.{order['ending']}"
    return control_of("button", name, label, looks) | {"order": order}


def switch(id: str, label: str, value: bool, then: Handler, **looks: Unpack[Looks]) -> Control:
    control = control_of("switch", id, label, looks) | {"value": value}
    return control | {"then": lambda is_on: then(is_on is True)}


def choice(
    id: str,
    label: str,
    names: Mapping[T, str],
    value: T | None,
    then: Callable[[T], Any],
    **looks: Unpack[Looks],
) -> Control:
    keys = {str(key): key for key in names}
    options = [Option(value=str(key), label=name) for key, name in names.items()]
    chosen = str(value) if value in names else None
    return menu(id, label, options, chosen, lambda key: then(keys[key]), **looks)


def menu(
    id: str,
    label: str,
    options: list[Option],
    value: str | None,
    then: Handler,
    **looks: Unpack[Looks],
) -> Control:
    def choose(key: object) -> Any:
        if not any(key == option["value"] for option in options):
            raise InputError(f"{id} has no such choice", "no_such_choice")
        return then(key)

    control = control_of("choice", id, label, looks) | {"options": options}
    return control | {"value": value, "then": choose}


def several(
    id: str,
    label: str,
    names: Mapping[T, str],
    chosen: Iterable[T],
    then: Callable[[list[T]], Any],
    **looks: Unpack[Looks],
) -> Control:
    def choose(keys: object) -> Any:
        return then([key for key in names if isinstance(keys, list) and str(key) in keys])

    options = [Option(value=str(key), label=name) for key, name in names.items()]
    control = control_of("several", id, label, looks) | {"options": options}
    return control | {"value": [*map(str, chosen)], "then": choose}


def text_box(id: str, label: str, value: str, then: Handler, **looks: Unpack[Looks]) -> Control:
    control = control_of("text", id, label, looks) | {"value": value}
    return control | {"then": lambda typed: then(str(typed))}


def form(id: str, controls: Controls, then: Callable[[dict[str, str]], Any]) -> Control:
    """Its fields are sent together, by their ids, when its primary button is pressed."""

    def submit(fields: object) -> Any:
        return then({k: str(v) for k, v in fields.items()} if isinstance(fields, dict) else {})

    return {"kind": "form", "id": id, "controls": [*controls], "then": submit}


def files(id: str, label: str, then: Callable[[list[str]], Any], **looks: Unpack[Looks]) -> Control:
    """It reports the files' names. The k-th one's content is `own[f"{id}.{k}"]`."""

    def take(names: object) -> Any:
        return then([" ".join(str(n).split()) for n in names] if isinstance(names, list) else [])

    return control_of("files", id, label, looks) | {"then": take}


def group(look: str, controls: Controls, id: str = "", label: str = "") -> Control:
    return {"kind": "group", "look": look, "id": id, "label": label, "controls": [*controls]}


def fold(id: str, label: str, controls: Controls) -> Control:
    return {"kind": "fold", "id": id, "label": label, "controls": [*controls]}


def prose(words: str, tone: Tone = "plain", *controls: Control) -> Control:
    """The words may hold **bold**, `code`, and lines that begin with a dash."""
    return {"kind": "prose", "value": words, "look": tone, "controls": [*controls]}


def table(
    headings: Sequence[str],
    rows: Sequence[Sequence[str]],
    columns: Iterable[int] = (),
    row: int | None = None,
) -> Control:
    """These columns, or this row, are marked."""
    cells = {"headings": headings, "rows": rows, "columns": [*columns], "row": row}
    return {"kind": "table", "value": cells}


def param_control(
    text: Catalogue, id: str, owner: str, param: Param[Any], value: Any, then: Handler
) -> Control:
    label, hint = text.param(owner, param), text.param(owner, param, "help")
    if isinstance(param, Quantity):
        stops = stops_of(param, value)
        control: Control = {"kind": "slider", "id": id, "label": label, "help": hint}
        control |= {"stops": stops, "value": param.format(value)}
        return control | {"then": lambda typed: then(number_in(str(typed), param, label))}
    if isinstance(param, Choice):
        names = {option: text.option(owner, param, option) for option in param.options}
        return choice(id, label, names, value, then, help=hint)
    return switch(id, label, value, then, help=hint)


@lru_cache(1000)
def stops_of(param: Quantity[Any], value: float) -> list[str]:
    return [param.format(stop) for stop in sorted({*param.stops(), value})]


def number_in(typed: str, param: Quantity[Any], label: str) -> Any:
    values = values_for(param, typed)
    if len(values) != 1:
        code = "not_whole_in_range" if isinstance(param, Whole) else "not_in_range"
        details = {"name": label, "allowed": param.interval, "value": literal(typed)}
        raise InputError(f"{param.name} is unread", "two_readings" if values else code, **details)
    return values[0]


def every(controls: Controls) -> Iterator[Control]:
    """These, and all that are inside them."""
    for control in controls:
        yield control
        yield from every(control.get("controls", ()))


def without_handlers(controls: Controls) -> list[Control]:
    plain = [control.copy() for control in controls]
    for control in plain:
        control.pop("then", None)
        if "controls" in control:
            control["controls"] = without_handlers(control["controls"])
    return plain
