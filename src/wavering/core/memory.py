"""Spares a simulation from working out the same thing about a fighter in every battle."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from wavering.core.battle import Fighter

Work = TypeVar("Work", bound=Callable[..., Any])
_MOST = 5000
_UNKNOWN = object()


def remembered(work: Work) -> Work:
    """For a function of a fighter's entry, status and conditions, his warband's, and other hashable arguments.

    Only a fighter who has a `memory` is spared: the referee, the odds and a replay work everything out afresh.
    Nobody may alter what is returned.
    """

    @wraps(work)
    def recall(fighter: Fighter, *others: Any) -> Any:
        if (memory := fighter.memory) is None:
            return work(fighter, *others)
        key = work, fighter.status, fighter.marks, fighter.warband.conditions, others
        if (found := memory.get(key, _UNKNOWN)) is _UNKNOWN:
            if len(memory) > _MOST:
                memory.clear()
            found = memory[key] = work(fighter, *others)
        return found

    return cast(Work, recall)


def innate(work: Work) -> Work:
    """The same, for a function of only what he brought to the battle."""

    @wraps(work)
    def recall(fighter: Fighter, *others: Any) -> Any:
        if (memory := fighter.memory) is None:
            return work(fighter, *others)
        if (found := memory.get((work, others), _UNKNOWN)) is _UNKNOWN:
            found = memory[work, others] = work(fighter, *others)
        return found

    return cast(Work, recall)
