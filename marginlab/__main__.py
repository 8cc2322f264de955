"""`python -m marginlab` is the `marginlab` command, for a checkout that is not installed."""

from marginlab.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
