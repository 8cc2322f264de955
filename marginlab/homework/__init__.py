"""Checking homework, practising by hand, and sheets to print."""
