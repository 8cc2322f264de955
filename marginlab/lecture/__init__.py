"""Decks: scenes as data, each a real run."""
