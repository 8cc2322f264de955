"""`python -m benchmarks [NAME ...]`: print the figures in docs/contributor/performance.md.

Run it alone.
"""

import sys
from importlib import import_module

NAMES = (
    "training",
    "playback",
    "fitting",
    "dragging",
    "site",
    "coding",
    "decks",
    "costs",
    "words",
    "gif",
    "offline",
    "grading",
    "classroom",
    "room",
)

if __name__ == "__main__":
    for name in sys.argv[1:] or NAMES:
        print(f"\n{name}")
        for figure, value in import_module(f"benchmarks.{name}").measure().items():
            print(f"  {figure:<66}{value:>10.4g}", flush=True)
