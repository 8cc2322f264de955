"""What needs a compiled package that Python in a browser does not have."""

import sys

from learners import InputError
from marginlab.text import catalogue

IN_BROWSER = sys.platform == "emscripten"


def needs_installed_app(feature: str) -> None:
    """In a browser it raises, with words that say where the feature can be had."""
    if IN_BROWSER:
        code = f"native.{feature}"
        raise InputError(catalogue()(f"error.{code}"), code)
