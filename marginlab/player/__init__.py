"""The player: Python records runs and packs them; the modules in `web` draw them."""
