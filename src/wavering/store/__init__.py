"""Keeps battles: in SQLite, and in files that move between machines."""
