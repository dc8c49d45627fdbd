"""Referees a situation: with dice, or for every way that the dice could fall."""
