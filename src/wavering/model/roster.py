"""A warband on paper, before any battle."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from wavering.model.faults import BadInput, Fault
from wavering.model.words import slug

MOST_FIGHTERS = 200
LONGEST_NAME = 100


class Role(StrEnum):
    LEADER = "leader"
    HERO = "hero"
    HENCHMAN = "henchman"
    ANIMAL = "animal"
    MONSTER = "monster"
    HIRED = "hired"


@dataclass(frozen=True)
class Injury:
    """What a roll after a battle has left on a fighter. His entry includes it, so this says how to take it off."""

    name: str
    says: str = ""
    stats: Mapping[str, int] = field(default_factory=dict)  # what it has added to each
    traits: tuple[str, ...] = ()
    hates: tuple[str, ...] = ()
    games: int = 0  # that he is to miss
    served: int = 0  # of those
    id: str = ""
    listed: bool = False  # by a builder's file, and not rolled here
    owed: bool = False  # it only stands for a roll that was not finished

    @property
    def to_miss(self) -> int:
        return max(0, self.games - self.served)

    @property
    def mended(self) -> bool:
        return 0 < self.games <= self.served


@dataclass(frozen=True)
class Entry:
    """One model on a roster, or one type in a game's lists."""

    name: str
    role: Role = Role.HENCHMAN
    profile: str | None = None
    stats: Mapping[str, int] = field(default_factory=dict)
    traits: tuple[str, ...] = ()
    hates: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    injuries: tuple[Injury, ...] = field(default=(), kw_only=True)
    unlisted: str = field(default="", compare=False, repr=False, kw_only=True)  # his type, if the lists lack it
    # The characteristics, traits and gear that his player gave him, and that would pass for his type's.
    own: tuple[str, ...] = field(default=(), compare=False, repr=False, kw_only=True)
    # Ids are not compared, so that like henchmen stay equal.
    source_id: str = field(default="", compare=False, repr=False, kw_only=True)  # its builder's
    id: str = field(default="", compare=False, repr=False, kw_only=True)  # ours, once the companion has it

    def knows(self, skill: str) -> bool:
        return skill in self.traits or skill in map(slug, self.skills)

    @property
    def owes_a_roll(self) -> bool:
        return any(injury.owed for injury in self.injuries)

    @property
    def games_to_miss(self) -> int:
        return max((injury.to_miss for injury in self.injuries), default=0)


@dataclass(frozen=True)
class Roster:
    """A warband's models. `notes` says what its reader converted or did not understand."""

    game: str
    name: str
    fighters: tuple[Entry, ...]
    faction: str | None = None
    settings: Mapping[str, int] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    absent: tuple[str, ...] = ()  # those who sit this battle out
    sketch: bool = False  # only a count and the leader's number were given, so there may be Heroes that we lack
    source_id: str = ""  # its builder's, by which a newer export is known to be the same warband
    id: str = field(default="", compare=False, kw_only=True)  # ours, once the companion has it
    dead: tuple[Entry, ...] = field(default=(), kw_only=True)  # those whom it has lost for good, if it is shelved
    # What its player said to treat an unknown as, by "kind:text". "" is as nothing; None is an answer taken back.
    treated: Mapping[str, str | None] = field(default_factory=dict, kw_only=True)
    # A club's own lists, if it uses any of them, so that it can be read away from that club's battles.
    club_lists: Mapping[str, Any] = field(default_factory=dict, kw_only=True)
    # Old names, its own and its fighters', each with the present one if any. A foe's hatred may still use them.
    formerly: Mapping[str, str] = field(default_factory=dict, kw_only=True)

    @property
    def leaders(self) -> list[Entry]:
        return [entry for entry in self.fighters if entry.role is Role.LEADER]

    @property
    def fielded(self) -> list[Entry]:
        return [entry for entry in self.fighters if entry.name not in self.absent]

    @property
    def spent_names(self) -> set[str]:
        """A recruit who was given one would inherit its enemies."""
        return {*self.formerly, *(entry.name for entry in self.dead)}

    def names_for(self, entry: Entry) -> frozenset[str]:
        """Those by which a foe may hate him: his own, his warband's, or the two together, now or formerly."""
        own, bands = (
            {name, *(was for was, now in self.formerly.items() if now == untagged(name))}
            for name in (entry.name, self.name)
        )
        return frozenset((*own, *bands, *(full_name(name, band) for name in own for band in bands)))


def full_name(fighter: str, warband: str) -> str:
    """As "Captain of Night Hounds" is, which no other warband has."""
    return f"{untagged(fighter)} of {warband}"


def as_id(text: str) -> str:
    """The text, if it is an id as the companion makes them."""
    return text if re.fullmatch("[0-9a-f]{12}", text) else ""


def numbered(names: Iterable[str]) -> list[str]:
    """Make names unique by numbering those that repeat: "Zombie 1", "Zombie 2"."""
    given = list(names)
    repeats, last = Counter(given), Counter[str]()
    taken = {name for name in given if repeats[name] == 1}
    unique = []
    for name in given:
        label = name
        while repeats[name] > 1 and (label == name or label in taken):
            last[name] += 1
            label = f"{name} {last[name]}"
        taken.add(label)
        unique.append(label)
    return unique


def stem(name: str) -> str:
    """A name without the number that tells it from its like: "Zombie 2" gives "Zombie"."""
    return re.sub(r" \d+( \(\d\))?$", r"\1", name)


def untagged(name: str) -> str:
    """A name without the number that tells it from an opponent's: "Hans (2)" gives "Hans"."""
    return re.sub(r" \(\d\)$", "", name)


def check_size(models: int) -> None:
    if models > MOST_FIGHTERS:
        raise BadInput(Fault("", f"It has over {MOST_FIGHTERS} fighters, which is the limit.", "Leave some out."))
