"""The state of a battle. Rules read it; only facts change it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from wavering.model.effects import Does, Effect
from wavering.model.faults import BadInput, Lacking
from wavering.model.game_data import GameData
from wavering.model.roster import Entry, Role
from wavering.model.scenario import Scenario

Options = TypeVar("Options", covariant=True)
Modifiers = Sequence[tuple[int, str]]  # each amount, with its reason


class Status(StrEnum):
    STANDING = "standing"
    KNOCKED_DOWN = "knocked-down"
    STUNNED = "stunned"
    OUT = "out"
    DEAD = "dead"

    @property
    def words(self) -> str:
        return "out of action" if self is Status.OUT else self.replace("-", " ")


_DOWN = (Status.KNOCKED_DOWN, Status.STUNNED)
_OUT = (Status.OUT, Status.DEAD)
_POSTURES = {status: (status is Status.STANDING, status in _DOWN, status in _OUT) for status in Status}
_LEADER = Role.LEADER  # an enum's members are slow to look up
_HEROES = (Role.LEADER, Role.HERO)


class Mark(NamedTuple):
    """A condition, with the fighter or weapon that it came from if that matters later."""

    condition: str
    source: str | None = None


class State(NamedTuple):
    """All that a battle can change about a fighter."""

    status: Status = Status.STANDING
    marks: tuple[Mark, ...] = ()
    damage: int = 0


class WarbandState(NamedTuple):
    """All that a battle can change about a warband."""

    conditions: tuple[str, ...] = ()
    allies: tuple[str, ...] = ()
    held_at: int | None = None  # its losses when it last passed a test for them, under a house rule
    score: int = 0  # in the scenario, unless that is kept as marks on its fighters

    @property
    def labels(self) -> list[str]:
        """Its conditions as an answer lists them."""
        return [*([] if self.held_at is None else [f"held at {self.held_at}"]), *self.conditions]


class MissingStat(BadInput):
    def __init__(self, fighter: Fighter, key: str) -> None:
        label = stat.label if (stat := fighter.lists.stats.get(key)) else key
        place, fix = f"fighter {fighter.name!r}", f"Add {key} = a number, or a profile."
        problem = f"{label} is needed, and not given."
        super().__init__(Lacking(place, problem, fix, fighter=fighter.name, key=key, label=label))
        self.fighter, self.key = fighter.name, key


class Carried(NamedTuple):
    """An effect, and the fighter who bears it."""

    effect: Effect
    bearer: Fighter
    granted_by: Carried | None = None


class Effects(Protocol):
    """What a battle asks of the engine's index of effects."""

    tags: set[str]  # all that anybody may have other than as a trait
    topics: set[str]  # all on which anybody bears an effect
    tape: Any  # the one that the running rule measures with

    # For whoever remembers what the index has said.
    on_growth: Callable[[], None]
    measurings: int

    def has_tag(self, fighter: Fighter, tag: str) -> bool: ...
    def notice(self, fighter: Fighter, marks: Sequence[Mark]) -> None: ...
    def reaching(self, fighter: Fighter, topic: str, weapon: Collection[str] = ()) -> Sequence[Carried]: ...
    def applying(self, fighter: Fighter, topic: str, does: Does, weapon: Collection[str] = ()) -> list[Effect]: ...
    def anywhere(self, fighter: Fighter, topic: str, does: Does) -> list[Effect]: ...
    def borne_by(self, fighter: Fighter) -> list[Effect]: ...


@dataclass(slots=True, eq=False)
class Fighter:
    name: str
    called: str  # in mid-sentence: "Hans", but "the Ghoul"
    battle: Battle[Any] = field(repr=False)
    warband: Warband = field(repr=False)
    entry: Entry
    stats: Mapping[str, int]
    traits: frozenset[str]  # those that he brought to the battle; a rule asks `counts_as`
    marks: tuple[Mark, ...] = ()
    damage: int = 0
    at: complex = field(default=0j, repr=False)  # on a simulated table; a rule asks the tape
    # The rest follow from the above, and are kept because rules read them so often.
    topics: set[str] = field(default_factory=set, repr=False)  # those on which any effect could reach him
    subject: str = field(init=False, repr=False)  # the name as it opens a sentence
    hated_as: frozenset[str] = field(default=frozenset(), repr=False)  # the names that a foe's roster may have for him
    role: Role = field(init=False, repr=False)
    gear: tuple[str, ...] = field(init=False, repr=False)
    _status: Status = field(init=False)
    standing: bool = field(init=False, repr=False)
    down: bool = field(init=False, repr=False)
    out: bool = field(init=False, repr=False)

    def __post_init__(self) -> None:
        self.subject = self.name if self.called == self.name else f"The {self.name}"
        self.role, self.gear, self.status = self.entry.role, self.entry.gear, Status.STANDING

    def __str__(self) -> str:
        return self.called

    @property
    def id(self) -> str:
        return self.entry.id or self.name

    @property
    def lists(self) -> GameData:
        return self.battle.lists

    @property
    def status(self) -> Status:
        return self._status

    @status.setter
    def status(self, status: Status) -> None:
        self._status = status
        self.standing, self.down, self.out = _POSTURES[status]

    @status.deleter
    def status(self) -> None:
        del self._status, self.standing, self.down, self.out

    @property
    def is_casualty(self) -> bool:
        """Out of action, and not merely gone from the table unharmed."""
        return self.out and not any(map(self.has, self.lists.unharmed))

    @property
    def left_by(self) -> str:
        """The condition that took him off the table, if no blow did."""
        return next((name for name in self.conditions if self.lists.conditions[name].removes), "")

    @property
    def state_words(self) -> str:
        return self.lists.called(self.left_by) if self.left_by else self.status.words

    @property
    def is_hero(self) -> bool:
        return self.role in _HEROES

    @property
    def conditions(self) -> list[str]:
        return [mark.condition for mark in self.marks]

    @property
    def state(self) -> State:
        return State(self.status, self.marks, self.damage)

    @state.setter
    def state(self, state: State) -> None:
        self.status, self.marks, self.damage = state
        if state.marks:
            self.battle.effects.notice(self, state.marks)

    def has(self, condition: str) -> bool:
        if self.marks:  # most have none, and rules ask this more than anything
            for mark in self.marks:
                if mark.condition == condition:
                    return True
        return False

    def marks_of(self, condition: str) -> list[Mark]:
        """One for each time that he has gained it."""
        return [mark for mark in self.marks if mark.condition == condition]

    def counts_as(self, tag: str) -> bool:
        """Whether he has this trait, role, item or condition now, by nature or through an effect."""
        return tag in self.traits or (tag in self.battle.effects.tags and self.battle.effects.has_tag(self, tag))

    def stat(self, key: str) -> int:
        try:
            return self.stats[key]
        except KeyError:
            raise MissingStat(self, key) from None

    def hates(self, foe: Fighter) -> bool:
        if not (hates := self.entry.hates):
            return False
        return any(hated in foe.hated_as or hated in foe.warband.kinds or foe.counts_as(hated) for hated in hates)

    # What rules ask about effects. Each answer is the effect that makes it so.

    def effects(self, topic: str, does: Does, weapon: Collection[str] = ()) -> Sequence[Effect]:
        """Those of one kind that bear on him now. Two bearers of one effect are no better than one."""
        return self.battle.effects.applying(self, topic, does, weapon) if topic in self.topics else ()

    def modifiers(self, topic: str, weapon: Collection[str] = ()) -> Modifiers:
        if topic not in self.topics:
            return ()
        return [(effect.amount, str(effect)) for effect in self.effects(topic, Does.MODIFY, weapon)]

    def bonus(self, topic: str, weapon: Collection[str] = ()) -> int:
        return (
            sum([effect.amount for effect in self.effects(topic, Does.MODIFY, weapon)]) if topic in self.topics else 0
        )

    def immune_to(self, topic: str) -> Effect | None:
        """What spares him this wherever he stands, and at no cost."""
        if topic not in self.topics:
            return None
        return next((e for e in self.battle.effects.anywhere(self, topic, Does.IMMUNE) if not e.spends), None)

    def ignores(self, topic: str, weapon: Collection[str] = ()) -> Effect | None:
        return next(iter(self.effects(topic, Does.IGNORE, weapon)), None) if topic in self.topics else None

    def may(self, topic: str) -> Effect | None:
        return next(iter(self.effects(topic, Does.ALLOW)), None) if topic in self.topics else None

    def barred_from(self, topic: str) -> Effect | None:
        return next(iter(self.effects(topic, Does.FORBID)), None) if topic in self.topics else None

    def suffers(self, topic: str) -> Effect | None:
        return next(iter(self.effects(topic, Does.INFLICT)), None) if topic in self.topics else None


@dataclass(slots=True, eq=False)
class Warband:
    id: str
    name: str
    settings: Mapping[str, int]
    fighters: list[Fighter] = field(default_factory=list)
    conditions: tuple[str, ...] = ()
    allies: tuple[str, ...] = ()
    held_at: int | None = None
    score: int = 0
    kinds: Collection[str] = ()  # what its faction is, to one who hates a type of warband

    def __str__(self) -> str:
        return self.name

    @property
    def state(self) -> WarbandState:
        return WarbandState(self.conditions, self.allies, self.held_at, self.score)

    @state.setter
    def state(self, state: WarbandState) -> None:
        self.conditions, self.allies, self.held_at, self.score = state

    @property
    def left(self) -> bool:
        """Whether it has quit the field. Its fighters keep their status."""
        return "withdrawn" in self.conditions or "routed" in self.conditions

    def opposes(self, other: Warband) -> bool:
        return other is not self and other.name not in self.allies

    @property
    def on_table(self) -> list[Fighter]:
        return [] if self.conditions and self.left else [fighter for fighter in self.fighters if not fighter.out]

    @property
    def leader(self) -> Fighter | None:
        """The leader, unless he is out of action."""
        for fighter in self.fighters:
            if fighter.role is _LEADER and not fighter.out:
                return fighter
        return None


@dataclass(slots=True, eq=False)
class Battle(Generic[Options]):
    warbands: list[Warband]
    options: Options
    active: Warband  # whose turn it is, or who has the initiative
    lists: GameData  # as the house rules and the club's effects have them
    scenario: Scenario
    effects: Effects
    fighters: dict[str, Fighter] = field(default_factory=dict)
    winner: str | None = None
    round: int = 1

    def warband(self, name: str) -> Warband:
        return next(warband for warband in self.warbands if warband.name == name)

    def in_order(self) -> list[Warband]:
        """The warbands still in the battle, the active one first."""
        first = self.warbands.index(self.active)
        return [w for w in self.warbands[first:] + self.warbands[:first] if not (w.conditions and w.left)]

    def foes(self, fighter: Fighter) -> Sequence[Fighter]:
        """Every enemy, casualties included: measuring leaves those out."""
        ours = fighter.warband
        foes: list[Fighter] = []
        for warband in self.warbands:
            if warband is not ours and warband.name not in ours.allies and not (warband.conditions and warband.left):
                foes = foes + warband.fighters if foes else warband.fighters
        return foes

    def under(self, topic: str, does: Does) -> list[tuple[Fighter, Effect]]:
        """Everyone on whom an effect of this kind bears now, the active warband first."""
        if topic not in self.effects.topics:
            return []
        touched = [f for warband in self.in_order() for f in warband.fighters if topic in f.topics]
        return [(fighter, effect) for fighter in touched for effect in fighter.effects(topic, does)]

    def marked(self, condition: str) -> list[Fighter]:
        return [fighter for fighter in self.fighters.values() if fighter.marks and fighter.has(condition)]

    def friends(self, fighter: Fighter) -> list[Fighter]:
        """The rest of the fighter's warband, casualties included."""
        return [friend for friend in fighter.warband.fighters if friend is not fighter]
