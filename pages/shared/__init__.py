"""The session, and the widgets and panels that the pages are made of."""
