"""The player: Python packs a show and bundles the modules in `web`, which draw it."""
