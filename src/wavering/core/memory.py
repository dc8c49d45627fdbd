"""Spares a simulation from working out the same thing about a fighter in every battle."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar, cast

if TYPE_CHECKING:
    from wavering.core.battle import Fighter

T = TypeVar("T")
Work = TypeVar("Work", bound=Callable[..., Any])
_MOST = 2000


def keep(memory: dict[object, Any], key: object, found: T) -> T:
    """File an answer. A memory that is full starts afresh."""
    if len(memory) > _MOST:
        memory.clear()
    memory[key] = found
    return found


def remembered(work: Work) -> Work:
    """For a function of a fighter's entry, status and conditions, his warband's, and other hashable arguments.

    Only a fighter who has a `memory` is spared: the referee, the odds and a replay work everything out afresh.
    Nobody may alter what is returned.
    """

    @wraps(work)
    def recall(fighter: Fighter, *others: Any) -> Any:
        if (memory := fighter.memory) is None:
            return work(fighter, *others)
        # Most are standing, and that is the quicker to read.
        key = work, fighter.standing or fighter.status, fighter.marks, fighter.warband.conditions, others
        try:
            return memory[key]
        except KeyError:
            pass
        return keep(memory, key, work(fighter, *others))

    return cast(Work, recall)


def innate(work: Work) -> Work:
    """The same, for a function of only what he brought to the battle."""

    @wraps(work)
    def recall(fighter: Fighter, *others: Any) -> Any:
        if (memory := fighter.memory) is None:
            return work(fighter, *others)
        key = (work, others) if others else work
        try:
            return memory[key]
        except KeyError:
            pass
        return keep(memory, key, work(fighter, *others))

    return cast(Work, recall)
