"""Sees what a function reads of all that a battle can change, and reads the same again quickly."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import cache, lru_cache
from typing import Any

from wavering.model.battle import Battle, Fighter, Mark, Warband

CHANGING = {
    Fighter: ("marks", "damage", "_status", "standing", "down", "out"),
    Warband: ("conditions", "allies", "held_at", "score"),
    Battle: ("active", "winner", "round"),
}
_MOST = 5_000  # sets of marks

# Whose, and which field. For a question about one condition, the method that asked it and the condition.
Look = tuple[Any, str] | tuple[Fighter, str, str]
Reader = Callable[[tuple[Any, ...]], Hashable]


class _Sieve(dict[tuple[Mark, ...], int]):
    """For any marks, a number that differs only if some questions about conditions would be answered differently."""

    def __init__(self, questions: frozenset[tuple[str, str]]) -> None:
        self._had = {condition for method, condition in questions if method == "has"}
        self._listed = {condition for method, condition in questions if method == "marks_of"}
        self._numbers: dict[Hashable, int] = {}

    def __missing__(self, marks: tuple[Mark, ...]) -> int:
        had = frozenset([mark.condition for mark in marks if mark.condition in self._had])
        listed = tuple([mark for mark in marks if mark.condition in self._listed])
        if len(self) > _MOST:
            self.clear()
        number = self[marks] = self._numbers.setdefault((had, listed), len(self._numbers))
        return number


class Watch:
    """While a function runs, the fighters, warbands and battle are of subclasses that note each look."""

    def __init__(self, battle: Battle[Any]) -> None:
        watched = {kind: self._watched(kind) for kind in CHANGING}
        things = (battle, *battle.warbands, *battle.fighters.values())
        self._plain = [(thing, type(thing)) for thing in things]
        self._spying = [(thing, watched[type(thing)]) for thing in things]
        self._looks: set[Look] = set()
        self._overlooked: set[Look] = set()
        self._running = False
        self._sieve = cache(_Sieve)
        self.reader = cache(self._new_reader)

    def run(self, work: Callable[..., Any], args: tuple[Any, ...]) -> tuple[Any, frozenset[Look]]:
        """Its answer, and what it read. If another function called it, that one has read the same."""
        within, callers, self._looks = self._running, self._looks, set()
        try:
            if not within:
                self._switch(True)
            return work(*args), frozenset(self._looks)
        finally:
            if within:
                self._looks |= callers
            else:
                self._switch(False)

    def note(self, looks: Iterable[Look]) -> None:
        self._looks.update(looks)

    def unseen(self, read: Callable[..., Hashable], *args: Any) -> Hashable:
        looks, self._looks = self._looks, self._overlooked
        values, self._looks = read(*args), looks
        return values

    def _switch(self, running: bool) -> None:
        self._running = running
        for thing, kind in self._spying if running else self._plain:
            thing.__class__ = kind

    def _new_reader(self, looks: frozenset[Look]) -> tuple[Reader, tuple[Any, ...]]:
        """Such as `lambda t: (t[0].out, t[1][t[2].marks])`, several times quicker than a loop, and its `t`."""
        things: list[Any] = []
        reads, asked = [], defaultdict(set)
        for look in sorted(looks, key=lambda look: look[1:]):
            if len(look) == 2:
                reads.append(f"t[{len(things)}].{look[1]}")
                things.append(look[0])
            else:
                asked[look[0]].add(look[1:])
        for fighter, questions in asked.items():
            reads.append(f"t[{len(things)}][t[{len(things) + 1}].marks]")
            things += self._sieve(frozenset(questions)), fighter
        return _reading(", ".join(reads)), tuple(things)

    def _watched(self, kind: type) -> type:
        def field(key: str) -> property:
            plain = getattr(kind, key).__get__

            def get(thing: Any) -> Any:
                self._looks.add((thing, key))
                return plain(thing)

            return property(get)

        def question(method: str) -> Callable[[Fighter, str], Any]:
            plain = getattr(kind, method)

            def ask(fighter: Fighter, condition: str) -> Any:
                self._looks.add((fighter, method, condition))
                return self.unseen(plain, fighter, condition)

            return ask

        spies: dict[str, Any] = {key: field(key) for key in CHANGING[kind]}
        if kind is Fighter:
            spies |= {method: question(method) for method in ("has", "marks_of")}
        return type("Watched", (kind,), {"__slots__": (), **spies})


@lru_cache(maxsize=1024)
def _reading(reads: str) -> Reader:
    """The text holds only our own names, and nothing from a roster."""
    made: Reader = eval(f"lambda t: ({reads})", {})
    return made
