"""A battle packed into one integer, and rules remembered by the parts of it that they read."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from wavering.model.battle import Battle, Fighter, State
from wavering.model.faults import BadInput, Fault

T = TypeVar("T")
Value = TypeVar("Value", bound=Hashable)
Key = int
Look = tuple[Fighter, str]  # a fighter, and the attribute that a rule read or the condition that it asked about

_WIDTH = 16
# A rule that asks only whether a fighter is out is spared running again for each way of not being out.
_WATCHED = (*State._fields, "standing", "down", "out")
_HAS = "has "


class Slot(Generic[Value]):
    """Some bits of a key, which number the values that have been met there."""

    def __init__(self, shift: int, blank: Value) -> None:
        self.mask, self.end = ((1 << _WIDTH) - 1) << shift, shift + _WIDTH
        self._shift, self._values, self._bits = shift, [blank], {blank: 0}

    def read(self, key: Key) -> Value:
        return self._values[(key & self.mask) >> self._shift]

    def bits(self, value: Value) -> Key:
        if value not in self._bits:
            if len(self._values) >> _WIDTH:
                raise BadInput(Fault("", "Too much can happen to one fighter.", "Ask about a smaller melee."))
            self._bits[value] = len(self._values) << self._shift
            self._values.append(value)
        return self._bits[value]


class Board:
    """The fighters' states as a key. It takes the battle for its own use, and notes whatever is read of them."""

    def __init__(self, battle: Battle[Any], fighters: Iterable[Fighter], shift: int) -> None:
        self.battle, self.slots = battle, dict[Fighter, Slot[State]]()
        self._looks: dict[Look, None] | None = None
        self._loaded: Key = 0
        self._dirty = set[Fighter]()
        self._views: dict[tuple[Fighter, str, Key], Hashable] = {}

        def has(fighter: Fighter, condition: str) -> bool:
            if (looks := self._looks) is None:
                return Fighter.has(fighter, condition)
            looks[fighter, _HAS + condition], self._looks = None, None  # `has` reads every mark, but the rule did not
            answer, self._looks = Fighter.has(fighter, condition), looks
            return answer

        spies = {name: self._spy(name) for name in _WATCHED}
        watched = type("Watched", (Fighter,), {"__slots__": (), "has": has, **spies})
        for fighter in fighters:
            slot = self.slots[fighter] = Slot(shift, fighter.state)
            shift, fighter.__class__ = slot.end, watched
        self.end = shift

    def _spy(self, name: str) -> property:
        plain = getattr(Fighter, name)
        read, write = plain.__get__, plain.__set__

        def get(fighter: Fighter) -> Any:
            if self._looks is not None:
                self._looks[fighter, name] = None
            return read(fighter)

        def put(fighter: Fighter, value: object) -> None:
            self._dirty.add(fighter)
            write(fighter, value)

        return property(get, put)

    def mark(self) -> Callable[[], None]:
        """A way back to how things stand now, in the middle of a rule."""
        looks, self._looks = self._looks, None
        key, states = self._loaded, {fighter: fighter.state for fighter in self._dirty}
        self._looks = looks

        def go_back() -> None:
            self.load(key)
            for fighter, state in states.items():
                fighter.state = state

        return go_back

    def load(self, key: Key) -> None:
        """Make the battle stand as the key says."""
        moved = key ^ self._loaded
        if moved or self._dirty:
            for fighter, slot in self.slots.items():
                if moved & slot.mask or fighter in self._dirty:
                    fighter.state = slot.read(key)
            self._loaded, self._dirty = key, set()

    @property
    def changed(self) -> list[Fighter]:
        """Whom the rules have touched since the last load."""
        return [fighter for fighter in self.slots if fighter in self._dirty]

    def watching(self, work: Callable[[Key], T], key: Key) -> tuple[T, list[Look]]:
        """What the work gives, and what it read on the way, in order."""
        self.load(key)
        looks = self._looks = {}
        try:
            return work(key), list(looks)
        finally:
            self._looks = None

    def view(self, look: Look, key: Key) -> Hashable:
        """What that look would see."""
        fighter, name = look
        seen = fighter, name, key & self.slots[fighter].mask
        if seen not in self._views:
            self.load(key)
            self._views[seen] = getattr(fighter, name) if name in _WATCHED else fighter.has(name.removeprefix(_HAS))
        return self._views[seen]


@dataclass(slots=True)
class _Fork:
    look: Look
    mask: Key
    by_view: dict[Hashable, Any] = field(default_factory=dict)
    by_bits: dict[Key, Any] = field(default_factory=dict)  # the same branches, found sooner


class Memo(Generic[T]):
    """Some work on the board, done once for each way that the parts which it reads can stand.

    What a rule reads next depends only on what it has read, so its answers form a tree with a fork for each look.
    """

    def __init__(self, board: Board, work: Callable[[Key], T]) -> None:
        self._board, self._work = board, work
        self._top: dict[Hashable, Any] = {}
        self.mask: Key = 0  # every fighter that it has ever read
        self.recent: dict[Key, T] = {}  # by the bits under that mask

    def at(self, key: Key) -> T:
        found = self.recent.get(key & self.mask)
        if found is None:
            found = self._climb(key)
            self.recent[key & self.mask] = found
        return found

    def _climb(self, key: Key) -> T:
        node: Any = self._top.get(None)
        while type(node) is _Fork:
            fork, bits = node, key & node.mask
            if (node := fork.by_bits.get(bits)) is None:
                node = fork.by_bits[bits] = fork.by_view.get(self._board.view(fork.look, key))
        found: T = self._learn(key) if node is None else node
        return found

    def _learn(self, key: Key) -> T:
        board = self._board
        answer, looks = board.watching(self._work, key)
        branches, view = self._top, None
        for look in looks:
            mask = board.slots[look[0]].mask
            if mask & ~self.mask:
                self.mask, self.recent = self.mask | mask, {}
            branches, view = branches.setdefault(view, _Fork(look, mask)).by_view, board.view(look, key)
        branches[view] = answer
        return answer
