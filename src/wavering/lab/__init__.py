"""Whole battles, played by the rules that referee the table. It knows no game's name."""
