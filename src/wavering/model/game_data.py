"""A game's data: characteristics, profiles, traits, gear, conditions and effects."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Literal

from wavering.model.effects import BRIEF, Does, Effect, Topic, Until
from wavering.model.profiles import Faction, Profiles, faction_named, words_of
from wavering.model.roster import Entry, Role
from wavering.model.words import slug

_NUMBER = re.compile(r"([+-]?) ?([0-9]{1,3})(?:\.0+)? ?\+?")
_OUTSIDERS = (Role.HIRED, Role.ANIMAL, Role.MONSTER)  # whom the rules of a whole warband pass by
_TYPESET_MINUS = str.maketrans("\u2212\u2013", "--")


@dataclass(frozen=True)
class Stat:
    """A characteristic, or a warband's setting."""

    label: str
    least: int
    most: int
    default: int | None = None
    shown: str = "{}"

    def read(self, value: object) -> int | None:
        """The number in 4 or "4+", or None if there is none in range."""
        match = _NUMBER.fullmatch(str(value).strip().translate(_TYPESET_MINUS))
        number = int(match[1] + match[2]) if match else None
        return number if number is not None and self.least <= number <= self.most else None

    @property
    def wanted(self) -> str:
        return f"a whole number from {self.least} to {self.most}"


@dataclass(frozen=True)
class Condition:
    effect: str
    called: str = ""  # what players say, to follow "is", if that is not its id
    told: str = ""  # to follow "is" in the log, where "marked" and that word would read badly
    tuned: str = ""  # `effect` with a house rule's {key} in place of its number
    stacks: bool = False
    on_card: bool = False  # marked often enough to have a button on every card
    scenarios: Sequence[str] = ()  # if any, it has that button in just these, by the option `scenario`
    after: str = ""  # it also has that button for one who has this condition
    quiet: bool = False  # bookkeeping, not worth a line in a summary
    tallied: bool = False  # the odds say how many of a warband end up with it
    # All but a state are declared by the players: it took effect, or (a choice) is to be used at the next chance.
    kind: Literal["state", "spell", "ability", "item", "choice"] = "state"
    until: Until | None = None  # None: until a rule or the players take it off
    becomes: str = ""  # the condition that follows it
    removes: bool = False  # whoever has it has left the table
    unharmed: bool = False  # and, having left, is no casualty and risks no injury
    rule: str = "effect.ends"  # cited when it ends

    def under(self, options: object) -> "Condition":
        words, usual = (self.tuned.format_map(vars(chosen)) for chosen in (options, type(options)()))
        on_card = vars(options)["scenario"] in self.scenarios if self.scenarios else self.on_card
        return replace(self, effect=self.effect if words == usual else words, on_card=on_card)


@dataclass(frozen=True)
class GameData:
    stats: Mapping[str, Stat]
    settings: Mapping[str, Stat]
    conditions: Mapping[str, Condition]
    warband_conditions: Sequence[str]
    traits: Sequence[str]
    gear: Mapping[str, Mapping[str, Any]]  # each game reads its own columns
    implies: Mapping[str, Sequence[str]]  # the traits that a trait, role or item brings with it
    not_modelled: Mapping[str, Sequence[str]]  # known traits and gear that no rule reads
    quiet: Mapping[str, Sequence[str]]  # known traits and gear that cannot matter in a battle
    in_part: Mapping[str, str]  # traits and gear that rules read, each with what is left to the players
    aliases: Mapping[str, str]
    profiles: Profiles
    factions: Mapping[str, Faction]
    tests: Sequence[str]  # the kinds of test, the plain one first
    topics: Mapping[str, Topic]  # all that an effect may be on, the tests included
    effects: Sequence[Effect]
    files: Sequence[Path]  # that it was read from
    club_gear: Mapping[str, Mapping[str, Stat | list[Stat]]]  # the kinds that a club may add, and the numbers of each
    adds: Mapping[str, Mapping[str, int]]  # what a trait adds to a type's characteristics
    kept_by: Mapping[str, str]  # types that are fielded only with one of another type
    names: Mapping[str, str]  # what the game calls a trait or item, if that is not its id

    def under(self, options: object, club: Sequence[Effect] = ()) -> "GameData":
        """With the effects and wordings that the options give, and a club's own effects."""
        tuned = {key: each.under(options) for key, each in self.conditions.items() if each.tuned or each.scenarios}
        effects = [effect.under(options) for effect in self.effects if effect.switched_on(options)]
        conditions = {**self.conditions, **tuned, **self.brief(club)}
        return replace(self, conditions=conditions, effects=[*effects, *club])

    def called(self, name: str) -> str:
        """A condition, trait or item in the players' words."""
        own = self.conditions[name].called if name in self.conditions else self.names.get(name)
        return own or name.replace("-", " ")

    def marked(self, name: str) -> str:
        """What a fighter with this condition is said to be, when the players mark it."""
        return (name in self.conditions and self.conditions[name].told) or f"marked {self.called(name)}"

    def with_conditions_of(self, club: Iterable[Effect]) -> "GameData":
        brief = self.brief(club)
        return replace(self, conditions={**self.conditions, **brief}) if brief else self

    def brief(self, club: Iterable[Effect]) -> dict[str, Condition]:
        """A club's effect that lasts a turn or a round is a condition, which the players mark on its bearer."""
        return {
            effect.name: Condition(effect.describe(self.topics).partition(": ")[2], kind="ability", until=effect.until)
            for effect in club
            if effect.until in BRIEF
        }

    @cached_property
    def unharmed(self) -> list[str]:
        """The conditions of one who has left the table and is no casualty."""
        return [name for name, condition in self.conditions.items() if condition.unharmed]

    @cached_property
    def known_traits(self) -> list[str]:
        return [*self.traits, *self.not_modelled["traits"], *self.quiet["traits"]]

    @cached_property
    def declared(self) -> dict[str, Effect]:
        """The conditions that a warband brings to a battle, each with the first of its effects."""
        effects = (e for e in self.effects if e.name in self.warband_conditions and e.does is not Does.FORCE)
        return {effect.name: effect for effect in reversed(list(effects))}

    @cached_property
    def known_gear(self) -> list[str]:
        return [*self.gear, *self.not_modelled["gear"], *self.quiet["gear"]]

    @cached_property
    def common_nouns(self) -> frozenset[str]:
        """Names that take "the": the types in the lists, and their last words."""
        return frozenset(word for p in self.profiles.listed.values() for word in (p.name, p.name.split()[-1]))

    @cached_property
    def hired(self) -> dict[str, str]:
        """The names of the Hired Swords, by id."""
        return {key: listed.name for key, listed in self.profiles.listed.items() if listed.role is Role.HIRED}

    @cached_property
    def hateable(self) -> list[str]:
        """All that a fighter may hate, beside names: traits, roles and kinds of warband."""
        kinds = (kind for faction in self.factions.values() for kind in faction.kinds)
        return list(dict.fromkeys((*self.known_traits, *map(str, Role), *kinds)))

    def find(self, text: str, known: Iterable[str]) -> str | None:
        """The id that a player's spelling stands for, in any case and in the plural too."""
        if known is self.profiles:
            return self.find_type(text)
        if known is self.factions:
            return self.find_faction(text)
        return self._find(text, known)

    def _find(self, text: str, known: Iterable[str]) -> str | None:
        word = slug(text).replace("armor", "armour")
        ids = _by_letters(tuple(known))
        for form in (word, word.removesuffix("s"), re.sub("men$", "man", word), re.sub("ves$", "f", word)):
            if found := ids.get(form.replace("-", "")) or ids.get(self.aliases.get(form, "").replace("-", "")):
                return found
        return None

    def find_type(self, text: str, faction: str | None = None) -> str | None:
        """The type that a player's spelling stands for in this faction. `profiles.spelt` has all that it might."""
        by_id, spelt = self._find(text, self.profiles), next(iter(self.profiles.spelt(text, faction)), None)
        return (spelt or by_id) if faction else (by_id or spelt)

    def find_faction(self, text: str) -> str | None:
        return self._find(text, self.factions) or faction_named(text, self.factions)

    def find_hated(self, text: str) -> str | None:
        """The trait, role or kind of warband that a hatred names."""
        if found := self._find(text, self.hateable):
            return found
        faction = self.find_faction(text)
        return faction if faction in self.hateable else None

    def faction_of(self, types: Iterable[str]) -> str | None:
        """The first of the factions that field most of these types, as a player spells them. Hired Swords aside."""
        # A Witch Hunter may be for hire too, so he says less than a Zealot.
        says = {
            words_of(text): 1 if self.hired.keys() & self.profiles.spelt(text) else 2
            for text in types
            if self.find_type(text) not in self.hired
        }
        fielded = self.profiles.fielded_as
        shares = {key: sum(n for words, n in says.items() if fielded(words, key)) for key in self.factions}
        return max(filter(shares.get, shares), key=shares.__getitem__, default=None)

    def takes(self, key: str) -> tuple[str, ...]:
        """The weapons and armour that a type's list sells him."""
        return self.profiles.listed[key].read().takes

    def profile(self, key: str, faction: str | None = None) -> Entry:
        """A type from the lists, as this faction fields it."""
        entry = self.profiles[key]
        if faction is None or key not in (band := self.factions[faction]).profiles:
            return entry
        change = band.changes.get(key, {})
        stats, traits = {**entry.stats, **change.get("stats", {})}, (*entry.traits, *change.get("traits", ()))
        return with_rules_of(band, replace(entry, stats=stats, traits=traits))

    def altered(self, stats: Mapping[str, int], gained: Iterable[str]) -> Mapping[str, int]:
        """A type's characteristics, with what these traits or skills add."""
        for trait in dict.fromkeys(self.find(text, self.adds) for text in gained if self.adds):
            stats = {key: n + self.adds.get(trait or "", {}).get(key, 0) for key, n in stats.items()}
        return stats

    def member(self, entry: Entry, faction: str | None) -> Entry:
        """One who has no type still has the rules of his whole warband. A type brings them with it."""
        if entry.profile or (band := self.factions.get(faction or "")) is None:
            return entry
        own = band.changes.get(entry.role, {}).get("traits", ())
        return with_rules_of(band, replace(entry, traits=_joined(entry.traits, own)))

    def kindred(self, faction: str | None) -> dict[str, Faction]:
        """The factions that field the same types as this one, such as the Mercenaries' provinces."""
        fields = self.factions[faction].profiles if faction else None
        return {key: other for key, other in self.factions.items() if other.profiles == fields}

    def implied(self, traits: Iterable[str], also: Iterable[str] = ()) -> tuple[str, ...]:
        """The traits, and all that follow from them and from `also`."""
        found = dict.fromkeys(traits)
        sources = [*found, *also]
        while sources:
            fresh = [trait for trait in self.implies.get(sources.pop(0), ()) if trait not in found]
            found |= dict.fromkeys(fresh)
            sources += fresh
        return tuple(found)

    def traits_of(self, entry: Entry) -> tuple[str, ...]:
        """The entry's traits, the skills that rules read, and all that follow from them, its role and its gear."""
        skills = filter(None, (self.find(skill, self.traits) for skill in entry.skills))
        return self.implied((*entry.traits, *skills), (entry.role, *entry.gear))

    def ignored(self, entries: Iterable[Entry], club: Iterable[Effect] = ()) -> dict[str, list[str]]:
        """Each trait, item and skill that could matter, and that no rule reads or reads in part; and who has it."""
        owners: dict[str, list[str]] = {}
        spells = (name for name, condition in self.conditions.items() if condition.kind in ("spell", "ability"))
        quiet = (*self.quiet["traits"], *self.quiet["gear"])
        read = (*self.traits, *spells, *quiet, *(effect.name for effect in club))
        for entry in entries:
            traits = [trait for trait in self.traits_of(entry) if trait not in read]
            gear = [item for item in entry.gear if item not in self.gear and item not in quiet]
            skills = [skill for skill in entry.skills if not self.find(skill, read)]
            borne = (*self.traits_of(entry), *entry.gear)
            parts = [f"{thing} in part: {left}" for thing in borne if (left := self.in_part.get(thing))]
            for thing in dict.fromkeys((*traits, *gear, *skills, *parts)):
                owners.setdefault(thing, []).append(entry.name)
        return owners


def with_rules_of(faction: Faction, entry: Entry) -> Entry:
    if entry.role in _OUTSIDERS or not (faction.traits or faction.hates):
        return entry
    return replace(entry, traits=_joined(entry.traits, faction.traits), hates=_joined(entry.hates, faction.hates))


def _joined(own: tuple[str, ...], more: Iterable[str]) -> tuple[str, ...]:
    return (*own, *(thing for thing in more if thing not in own))


@lru_cache(maxsize=64)
def _by_letters(ids: tuple[str, ...]) -> dict[str, str]:
    return {key.replace("-", ""): key for key in ids}
