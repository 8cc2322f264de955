"""`answer`, and a module for each page: its settings, controls, notices and show."""
