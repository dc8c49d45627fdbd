"""Effects: what a trait, item, skill or spell does, as data that the rules look up by topic."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from wavering.model.words import inches, listing

# Topics that the engine itself reads. A game declares the rest.
NUMBER = "number"  # the characteristic that tests are taken on
LENDING = "lending"  # how far a fighter lends it
CALLED = "called"  # a test that the players call for
EVERYONE = "house-rules"  # the tag that every fighter has


class Does(StrEnum):
    IMMUNE = "immune"  # a test is passed with no roll, or a state of mind never comes
    MODIFY = "modify"
    REROLL = "reroll"
    BEST_OF_TWO = "best-of-two"
    LEND = "lend"  # the bearer's number may be used
    RESERVE = "reserve"  # a one-use help, kept until the player says otherwise
    FORCE = "force"  # a test is due
    GRANT = "grant"  # a trait to the bearer, or a rule to his weapon
    IGNORE = "ignore"  # a penalty, or the result of a blow
    ALLOW = "allow"  # something that others may not do
    FORBID = "forbid"
    INFLICT = "inflict"  # a state of mind, such as frenzy
    FRIGHTEN = "frighten"  # the bearer causes fear, but only in those whom it reaches


ON_TESTS = (Does.IMMUNE, Does.MODIFY, Does.REROLL, Does.BEST_OF_TWO, Does.LEND, Does.RESERVE)


class Reach(StrEnum):
    SELF = "self"
    FRIENDS = "friends"  # the rest of the bearer's warband
    WARBAND = "warband"  # the bearer too
    FOES = "foes"


class Until(StrEnum):
    TURN = "turn"  # anyone's next turn opens
    OWN_TURN = "own-turn"  # the next turn of the source's warband opens
    ROUND = "round"
    DOWN = "down"  # the source is no longer standing
    OUT = "out"
    BATTLE = "battle"


BRIEF = (Until.TURN, Until.OWN_TURN, Until.ROUND)


@dataclass(frozen=True)
class Topic:
    """Something that a game's rules ask about, and the kinds of effect that they listen for."""

    about: str
    does: tuple[Does, ...]
    by_weapon: bool = False  # the rule says which weapon is in use
    measured: bool = True  # an effect may reach only so far
    for_clubs: bool = False


@dataclass(frozen=True)
class Effect:
    """One thing that the bearer of `name` does. A tag is a trait, role, item or condition."""

    name: str  # the tag that carries it
    does: Does
    on: tuple[str, ...] = ()  # topics; none means every test
    amount: int = 0  # more is better for whoever it reaches
    reaches: Reach = Reach.SELF
    within: float | None = None
    until: Until = Until.OUT
    gives: str = ""  # the trait granted, or the condition that follows a failed test
    needs: tuple[str, ...] = ()  # the bearer has all of these tags, and a trait as often as it is listed
    unless: tuple[str, ...] = ()  # and none of these
    only: tuple[str, ...] = ()  # whoever it reaches has one of these
    never: tuple[str, ...] = ()  # and none of these
    weapons: tuple[str, ...] = ()  # ids, kinds or rules, one of which the weapon in use has
    near: Reach | None = None  # it works only with one of these `within` range of the bearer
    when: str = ""  # the game's handler that says whether it works now, for what no tag can say
    test: str = ""  # the kind of test that is forced
    despite: tuple[str, ...] = ()  # immunities that are no help against it
    spends: str = ""  # the condition that a use puts on the bearer, or takes off if that is what carries it
    stacks: bool = False  # counts once for each time that the trait is listed
    option: str = ""  # the switch that it needs on, or off if written "not ..."
    range_option: str = ""  # the house rule that gives `within`
    words: str = ""
    rule: str = ""
    rests_on: tuple[str, ...] = ()

    @classmethod
    def of(cls, row: Mapping[str, Any]) -> "Effect":
        """An effect from a game's own data."""
        kinds = {"does": Does, "reaches": Reach, "near": Reach, "until": Until}
        fields: dict[str, Any] = {key: tuple(v) if isinstance(v, list) else v for key, v in row.items()}
        fields |= {key: kind(row[key]) for key, kind in kinds.items() if row.get(key)}
        return cls(**fields)

    def __str__(self) -> str:
        return self.name.replace("-", " ")

    def describe(self, topics: Mapping[str, Topic] = {}) -> str:
        """What it does, in a line for a card. Whatever is not among `topics` is taken for a kind of test."""
        rolls = [topics[topic].about for topic in self.on if topic in topics and topics[topic].for_clubs]
        kinds = [topic for topic in self.on if topic != NUMBER and not (topic in topics and topics[topic].for_clubs)]
        untested = [kind for kind in kinds if kind in topics and "test" not in topics[kind].about]  # as hatred is
        kinds, minds = [k for k in kinds if k not in untested], [f"ignores {listing(untested)}"] * bool(untested)
        tests = listing([*([f"{listing(kinds)} tests"] if kinds else []), *rolls]) or "tests"
        does = {
            Does.IMMUNE: " and ".join([f"passes {tests} unrolled"] * bool(kinds or not minds) + minds),
            Does.MODIFY: f"{tests} {abs(self.amount)} {'better' if self.amount > 0 else 'worse'}",
            Does.REROLL: f"re-rolls failed {tests}",
            Does.BEST_OF_TWO: f"the better of two rolls on {tests}",
            Does.LEND: f"lends the number for {tests}",
            Does.GRANT: f"gives {self.gives.replace('-', ' ')}",
            Does.FORCE: "forces a test",
            Does.RESERVE: f"may use {self.words}",
        }[self.does]
        whom = "the warband" if self.reaches is Reach.WARBAND else self.reaches
        reach = "" if self.reaches is Reach.SELF else f", for {whom}"
        reach += "" if self.within is None else f" within {inches(self.within)}"
        limits = {
            ", once": self.spends,
            ", while standing": self.until is Until.DOWN,
            ", for the turn in which it is marked": self.until is Until.TURN,
            ", for one round once it is marked": self.until in (Until.OWN_TURN, Until.ROUND),
        }
        return f"{str(self).capitalize()}: {does}{reach}{''.join(words for words, so in limits.items() if so)}."

    def switched_on(self, options: object) -> bool:
        key = self.option.removeprefix("not ")
        return not key or bool(getattr(options, key)) == (key == self.option)

    def under(self, options: object) -> "Effect":
        return replace(self, within=getattr(options, self.range_option)) if self.range_option else self
