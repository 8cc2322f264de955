"""Learning from texts: their words as counts, and a run on them."""
