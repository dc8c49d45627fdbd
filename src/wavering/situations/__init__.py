"""Situation files: a moment of a battle, and the step to referee from it."""

from wavering.situations.reader import parse_situation, read_situation
from wavering.situations.situation import Situation

__all__ = ["Situation", "parse_situation", "read_situation"]
