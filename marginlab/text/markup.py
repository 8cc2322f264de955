"""HTML, from the templates in `marginlab/templates/`. A value is escaped unless they say not."""

import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Environment

TEMPLATES = Path(__file__).parents[1] / "templates"


def rendered(template: str, /, **values: object) -> str:
    return environment().get_template(template).render(values)


@cache
def environment() -> "Environment":
    """Jinja is imported for the first page of HTML, since a usual answer has none."""
    from jinja2 import Environment, FunctionLoader, StrictUndefined

    loader = FunctionLoader(unindented)
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)


def unindented(template: str) -> str:
    """The indentation is for whoever reads a template, and would double a class's sheets."""
    return re.sub(r"(?m)^ +", "", (TEMPLATES / template).read_text(encoding="utf-8"))
