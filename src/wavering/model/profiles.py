"""The types of warrior and of warband in a game's lists, and how a player's spelling finds them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from wavering.model.roster import Entry, Role
from wavering.model.words import slug

Words = tuple[str, ...]

_LAST_OFFICIAL = 2  # rank: 1 is the rulebook, and 2 its publisher's later lists
_FILLERS = frozenset(("the", "of", "da"))
_ANY_WARBAND = frozenset(("warband", "list", "1a", "1b", "1c", "core"))
# Each takes a word and its plural, or its usual misspelling, to the same letters.
_FOLDS = (
    (re.compile("ae"), "a"),
    (re.compile("men$"), "man"),
    (re.compile("(?<=ch|ss)es$|(?<!s)[sz]$"), ""),
    (re.compile("ve$"), "f"),
    (re.compile("(ie|y)$"), "i"),
    (re.compile("(?<=....)ou?r$"), "er"),
)
_DOUBLED = re.compile(r"(.)\1")
_LONG = 6  # letters. A shorter word that is nearly a type is more likely a name: Gorr is no Gor.


@dataclass(frozen=True)
class Faction:
    name: str
    profiles: Sequence[str]
    settings: Mapping[str, int] = field(default_factory=dict)
    # What it changes in those profiles, such as a province's better officers. "leader" is one who has no type.
    changes: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    aliases: Sequence[str] = ()
    traits: Sequence[str] = ()  # of every member but beasts and Hired Swords
    hates: Sequence[str] = ()  # likewise
    kinds: Sequence[str] = ()  # whoever hates one of these hates all in the warband, whatever they are themselves
    rank: int = 0  # the lower, the more official: such a list is offered first, and wins a name that several use

    @property
    def unofficial(self) -> bool:
        return self.rank > _LAST_OFFICIAL

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(word for name in (self.name, *self.aliases) for word in words_of(name))


class Profile(NamedTuple):
    entry: Entry
    takes: tuple[str, ...] = ()  # the weapons and armour that his list sells him


class Listed(NamedTuple):
    """What is known of a type before its list is read."""

    name: str
    role: Role
    aliases: Sequence[str]
    read: Callable[[], Profile]
    on_demand: bool = False


class Profiles(Mapping[str, Entry]):
    """Each type by its id. Asking for one reads its list; `listed` and the look-ups by spelling read none."""

    def __init__(self, listed: Mapping[str, Listed], factions: Mapping[str, Faction]) -> None:
        self.listed, self._factions = listed, factions
        self._in_factions: dict[str, dict[str, str]] = {}

    def __getitem__(self, key: str) -> Entry:
        return self.listed[key].read().entry

    def __contains__(self, key: object) -> bool:
        return key in self.listed

    def __iter__(self) -> Iterator[str]:
        return iter(self.listed)

    def __len__(self) -> int:
        return len(self.listed)

    def spelt(self, text: str, faction: str | None = None) -> list[str]:
        """The types that the text may mean, likeliest first: the faction's own, a Hired Sword, another list's."""
        words = words_of(text)
        if faction and (own := self.fielded_as(words, faction)):
            return [own]
        found = self._by_spelling.get("".join(words), [])
        if not found:  # "Reikland Captain", "Boss"
            found = [key for other in self._factions if (key := self.fielded_as(words, other))]
        return sorted(dict.fromkeys(found), key=lambda key: self.listed[key].role is not Role.HIRED)

    def fielded_as(self, words: Words, faction: str) -> str | None:
        """In its own list a type goes with or without the list's name: a Dwarf Noble is a Noble."""
        band = self._factions[faction]
        if faction not in self._in_factions:
            spellings = [(spelling, key) for key in reversed(band.profiles) for spelling in self._spellings(key)]
            short = {_shortened(spelling, band): key for spelling, key in spellings}
            run_together = {"".join(words_of(spelling)): key for spelling, key in short.items()}  # a Trollslayer
            self._in_factions[faction] = run_together | short | {"".join(spelling): key for spelling, key in spellings}
        types = self._in_factions[faction]
        return types.get("".join(words)) or types.get(_shortened(words, band))

    def _spellings(self, key: str) -> Iterable[Words]:
        return map(words_of, (key, self.listed[key].name, *self.listed[key].aliases))

    @cached_property
    def _by_spelling(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for key in self.listed:
            for spelling in self._spellings(key):
                found.setdefault("".join(spelling), []).append(key)
        return found


def faction_named(text: str, factions: Mapping[str, Faction]) -> str | None:
    """The faction with this name, or else the first whose names hold every word of it."""
    words = [word for word in words_of(text) if word not in _ANY_WARBAND]
    named = (
        key
        for key, faction in factions.items()
        if "".join(words) in ("".join(words_of(name)) for name in (key, faction.name, *faction.aliases))
    )
    holding = (key for key, faction in factions.items() if words[1:] and faction.vocabulary.issuperset(words))
    return next(named, None) or next(holding, None)


@lru_cache(maxsize=4096)
def words_of(text: str) -> Words:
    plain = "".join(letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    return tuple(_root(word) for word in slug(plain).split("-") if word and word not in _FILLERS)


@lru_cache(maxsize=4096)
def _root(word: str) -> str:
    for pattern, plain in _FOLDS:
        word = pattern.sub(plain, word) or word
    return _DOUBLED.sub(r"\1", word) if len(word) >= _LONG else word


def _shortened(words: Words, faction: Faction) -> str:
    while words[1:] and words[0] in faction.vocabulary:
        words = words[1:]
    return "".join(words)
