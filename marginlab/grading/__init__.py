"""Personal sheets for a class, and their marks."""
