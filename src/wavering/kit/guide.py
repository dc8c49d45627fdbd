"""What a game tells the table companion, so that the screens need hold no rules."""

from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from wavering.engine.table import Table
from wavering.engine.test import Test
from wavering.kit.scoring import Scorings
from wavering.model.battle import Battle, Fighter, Status, Warband
from wavering.model.effects import EVERYONE, Does
from wavering.model.facts import Fact
from wavering.model.roster import Entry

ACTIVATED = "activated"


@dataclass(frozen=True)
class Standing:
    """How near a warband is to breaking."""

    out: int
    of: int
    to_go: int | None  # further losses before it breaks or tests: 0 if that is due, None if it never will be
    trial: str  # what those losses bring: "a rout test"
    when: str  # "as its turn opens"
    test: Test | None  # as it would be taken now
    note: str = ""  # what stands in place of a test
    may_leave: bool = False  # whether the rules will offer it the chance to quit
    shaken: str = ""  # the condition under which it would play on, if its morale failed
    counted: str = ""  # what its losses come to and why, if that is not `out`


class Prospect(NamedTuple):
    """How the battle would end for a warband that left it."""

    case: str  # if there are several: "it drops none"
    result: str  # "wins"
    turns: tuple[str, ...]  # what could still change that: "draws if the foe gets 2 more tokens"


class Summons(NamedTuple):
    """A fighter whom another's skill brings to the table, for one battle."""

    skill: str
    profile: str
    trait: str  # that tells him from one of the warband's own
    name: str
    label: str  # of the deed
    stat: str  # the characteristic that damage uses up
    most: int  # of it, that the dice can bring him with

    def open_to(self, entries: Iterable[Entry]) -> list[Entry]:
        return [entry for entry in entries if entry.knows(self.skill)]


class StandIns(NamedTuple):
    """Those who may take a blow in a fighter's place, if they are near enough."""

    question: str
    condition: str  # that declares it
    health: Mapping[Fighter, int]  # what each has left


def _all_of_it(_: Table, __: Fighter, damage: int) -> Generator[Fact, None, int]:
    yield from ()
    return damage


@dataclass(frozen=True)
class Guide:
    standing: Callable[[Battle[Any], Warband], Standing]
    tests: Callable[[Battle[Any], Fighter], Sequence[Test]]  # those that a fighter may come to face
    reminders: Callable[[Battle[Any], Fighter], Sequence[str]]
    leave: Callable[[Battle[Any], Warband], Fact]
    leave_label: str
    gives_up: str  # by leaving
    broken: tuple[str, ...]  # a warband's conditions once its morale has failed
    # The test that a fighter then takes in each round, if the warband stays on the table.
    afterwards: Callable[[Battle[Any], Fighter], Test | None] = lambda *_: None
    # In place of `gives_up`, if leaving does not itself lose: what it would cost as the battle stands.
    forfeits: Callable[[Battle[Any], Warband], str] | None = None
    prospects: Callable[[Battle[Any], Warband], Sequence[Prospect]] = lambda *_: ()  # that, at a glance
    leaves_untested: bool = False  # leaving is in place of the tests, so taking them ends the offer
    walks_every_test: bool = True  # else the players take a fighter's tests from his card
    # What follows from a mark, with no phase to wait for.
    at_once: Callable[[Battle[Any]], Iterable[Fact]] = lambda _: ()
    stand_ins: Callable[[Fighter, int], StandIns | None] = lambda *_: None  # for so much damage, marked on his card
    # How much he takes of damage that is marked on his card, if something may save him from it.
    gets_through: Callable[[Table, Fighter, int], Generator[Fact, None, int]] = _all_of_it
    # What the players must see to themselves, now that his card shows him newly harmed.
    sequels: Callable[[Fighter], Iterable[str]] = lambda _: ()
    broken_harms: tuple[str, ...] = ()  # the rules by which a broken warband's fighters take damage
    scorings: Scorings = field(default_factory=Scorings)
    # What the fighter of this name faces on activating, in a game that has the condition `ACTIVATED`.
    activation: Callable[[str, Battle[Any], Table], Iterator[Fact]] = lambda *_: iter(())
    owed: Callable[[Fighter], Mapping[str, str]] = lambda _: {}  # that in a few words for each rule, by its id
    # His characteristics, with all that changes them wherever he stands.
    numbers: Callable[[Fighter], Mapping[str, int]] = lambda fighter: fighter.stats
    psychology: Callable[[Fighter], Mapping[str, object]] = lambda _: {}  # a word or two for his row, each if it is so
    buttons: Callable[[Fighter], Iterable[str]] = (
        lambda _: ()
    )  # the conditions that his card offers, and others' do not
    tallies: Callable[[Fighter], Mapping[str, str]] = lambda _: {}  # what a condition comes to for him, if that varies
    wounds: str = ""  # the characteristic that damage uses up, if that does not itself fell him
    spared: Callable[[Fighter], Collection[Status]] = lambda _: ()  # the states that nothing can put him in
    while_down: tuple[str, ...] = ()  # the conditions that say how he came to be down
    summons: Summons | None = None
    rehiring: str = ""  # what to ask before a recruit takes a dead leader's place, if the rules make him wait
    spending: Mapping[str, str] = field(default_factory=dict)  # a button's words, by the condition that uses a help


def changed(fighter: Fighter, topics: Mapping[str, str], sign: int = 1) -> dict[str, int]:
    """His characteristics, with the effects on the topic that each is given here. With `sign` -1, lower is better."""
    stats, anywhere = dict(fighter.stats), fighter.battle.effects.anywhere
    for key in stats.keys() & topics.keys():
        stats[key] += sign * sum(effect.amount for effect in anywhere(fighter, topics[key], Does.MODIFY))
    return stats


def effects_of(fighter: Fighter, but: Collection[str] = ()) -> list[str]:
    """Reminders of what the fighter's traits and gear do to tests. A condition speaks for itself."""
    told = (EVERYONE, *but, *fighter.lists.conditions)
    return list(
        dict.fromkeys(
            e.describe(fighter.lists.topics) for e in fighter.battle.effects.borne_by(fighter) if e.name not in told
        )
    )


def to_mark(fighter: Fighter, but: Collection[str] = ()) -> list[str]:
    """Reminders of his spells and abilities that work by a condition on whoever they reach."""
    lists = fighter.lists
    own = (name for name, each in lists.conditions.items() if each.kind in ("spell", "ability") and name not in but)
    names = (lists.called(name).capitalize() for name in own if fighter.entry.knows(name))
    return [f"{name}: mark it on each fighter whom it affects, under More\u2026" for name in names]


def hated_by(fighter: Fighter, hates: Callable[[Fighter, Fighter], object] = Fighter.hates) -> list[Fighter]:
    return [foe for foe in fighter.battle.foes(fighter) if not foe.out and hates(fighter, foe)]
