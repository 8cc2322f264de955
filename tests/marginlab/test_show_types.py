from marginlab.shows import types
from tests.typedefs import FILE, typedefs


def test_the_front_ends_types_are_pythons_own():
    assert FILE.read_text("utf-8") == typedefs(), "run `make types`"


def test_a_new_field_reaches_the_front_end(monkeypatch):
    monkeypatch.setitem(types.RunPoints.__annotations__, "colour", list[str] | None)
    assert " * @property {string[] | null} colour\n" in typedefs()
