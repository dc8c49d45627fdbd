"""Spares a simulation from working the same thing out in every battle, with no word of it in any rule.

A game names its pure functions. Each is run once under watch, and its answer is filed under the values of whatever
it was seen to read of the fighters, the warbands and the battle. So an answer cannot outlive anything it rests on.
"""

import sys
from collections.abc import Callable, Hashable, Iterable
from contextvars import ContextVar
from functools import cache, update_wrapper
from inspect import getfullargspec
from typing import Any

from wavering.lab.watch import Look, Reader, Watch
from wavering.model.battle import Battle

_MOST = 50_000  # answers; a full memory starts afresh
_MEASURES = object()  # filed in place of an answer that hung on where the fighters stood
_UNKNOWN = object()
_NO_LOOKS = frozenset[Look]()
_in_use: ContextVar["Memory | None"] = ContextVar("memory", default=None)

# Under each key is an answer, or a fork if there is more to read first.
_Answers = dict[Hashable, Any]


class _Fork:
    """Some things to read, and what follows from each of their values."""

    __slots__ = ("answers", "looks", "read", "things")

    def __init__(self, looks: frozenset[Look], read: Reader, things: tuple[Any, ...]) -> None:
        self.looks, self.read, self.things = looks, read, things
        self.answers: _Answers = {}


class Memory:
    """For one mustered battle."""

    def __init__(self, battle: Battle[Any], pure: Iterable[Callable[..., Any]]) -> None:
        self._effects, self._watch, self._size = battle.effects, Watch(battle), 0
        self._filed: dict[Callable[..., Any], _Answers] = {}  # by function, and then by arguments
        self.at_hand = self._filed  # but nothing is during a watch, which must hear what each answer rests on
        self._effects.on_growth = self._filed.clear
        for work in pure:
            _stand_in_for(getattr(work, "__wrapped__", work))

    def __enter__(self) -> None:
        self._token = _in_use.set(self)

    def __exit__(self, *_: object) -> None:
        _in_use.reset(self._token)

    def learn(self, work: Callable[..., Any], key: Hashable, args: tuple[Any, ...]) -> Any:
        """The answer that was not at hand."""
        answers, known = self._filed.setdefault(work, {}), _NO_LOOKS
        while type(answer := answers.get(key, _UNKNOWN)) is _Fork:
            answers, key, known = answer.answers, self._watch.unseen(answer.read, answer.things), known | answer.looks
        if answer is not _UNKNOWN:
            self._watch.note(known)
            return work(*args) if answer is _MEASURES else answer
        measured, at_hand, self.at_hand = self._effects.measurings, self.at_hand, {}
        try:
            answer, looks = self._watch.run(work, args)
        finally:
            self.at_hand = at_hand
        if more := looks - known:
            fork = answers[key] = _Fork(more, *self._watch.reader(more))
            answers, key = fork.answers, self._watch.unseen(fork.read, fork.things)
        answers[key] = answer if measured == self._effects.measurings else _MEASURES
        self._size = (self._size + 1) % _MOST
        if not self._size:
            self._filed.clear()
        return answer


# Written out for each function's own parameters, since a call through *args and **named costs twice as much.
_STAND_IN = """
def recall({args}):
    if (_memory := _in_use()) is None:
        return _work({args})
    try:
        _answer = _memory.at_hand[_work][{key}]
        while type(_answer) is _Fork:
            _read = _answer.read
            _answer = _answer.answers[_read(_answer.things)]
        if _answer is not _MEASURES:
            return _answer
    except KeyError:
        _answer = _UNKNOWN
    except TypeError:  # a list, say, which cannot be a key
        _answer = _MEASURES
    return _work({args}) if _answer is _MEASURES else _memory.learn(_work, ({key}), ({args}))
"""


@cache
def _stand_in_for(work: Callable[..., Any]) -> None:
    """Wherever a module or its class has the function by name, give it one that asks the memory in use."""
    takes = getfullargspec(work)
    if takes.kwonlyargs or takes.varkw or not (takes.args or takes.varargs):
        raise TypeError(f"{work.__name__} cannot be remembered: it must take its arguments, one or more, by position.")
    args = "".join(f"{name}, " for name in takes.args) + (f"*{takes.varargs}," if takes.varargs else "")
    names = {"_in_use": _in_use.get, "_work": work, "_Fork": _Fork, "_UNKNOWN": _UNKNOWN, "_MEASURES": _MEASURES}
    exec(_STAND_IN.format(args=args, key=args.removesuffix(", ")), names)
    recall: Any = names["recall"]
    update_wrapper(recall, work)
    recall.__defaults__ = work.__defaults__
    owner, _, name = work.__qualname__.rpartition(".")
    if owner:
        setattr(getattr(sys.modules[work.__module__], owner), name, recall)
    packages = ("wavering", work.__module__.partition(".")[0])
    for path, module in list(sys.modules.items()):
        if path.partition(".")[0] in packages and vars(module).get(name) is work:
            setattr(module, name, recall)
