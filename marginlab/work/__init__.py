"""What a user has made, as the pieces that a browser stores. See `docs/programmer/formats.md`."""
