"""What a phrase in a note may be, by the words that any of the games knows."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import takewhile

from wavering.kit.game import Game
from wavering.model.game_data import GameData
from wavering.model.roster import Role
from wavering.rosters import changes, fields, group_gear, kinds
from wavering.rosters.note.parts import Part, parts_of, pattern, texts_of
from wavering.rosters.phrases import WEAPON_WORD, Grants

MOST_WORDS = 6  # in a name or a type
_CASTERS = {"wizard", "prayers", "priest"}
_ARMS = pattern(rf"(?:{WEAPON_WORD.pattern})s?(?: of .*|[ \d]*)$")  # a Punisher Whip, but no Swordmaster
_LAST_NUMBER = pattern(r"(.+?)(?<! [x\u00d7*]) (\d{1,4})")
_SOME = pattern(r"(?:(?:a )?(pair of)|an?|my) (.+)")
_CALLED = pattern(r"(.+?) (?:named|called|known as) (.+)")
_RANGE = pattern(r"(.+) ([1-9])-(\d{1,2})")
_VERB = re.compile(r"[a-z ]+(?:ed|ing)|lost|drop|add|sold|got|for|with|without|and")  # "dropped the Ogre"
_JOINT = pattern(r" ?[/+&] ?| and ")
CHAT = pattern(r"[?!]|\.$|\b(?:i|we|you|my|is|are|was|will|would|any|thanks|cheers|hi|hey|hello)\b")


class Words:
    def __init__(self, games: Sequence[Game]) -> None:
        self.games = games
        # Each phrase is asked about several times, and a look-up that fails tries every spelling of every game.
        self.is_type, self.field, self.typed = cache(self._find_type), cache(self._find_field), cache(self._find_typed)

    def type_in(self, line: str) -> dict[str, str]:
        """What `typed` gives for the first phrase that has a type, unless the line is a sentence."""
        parts = list(parts_of(line))
        typed = [self.typed(text) for text, _, _ in parts]
        return {} if is_prose(parts, typed) else next(filter(None, typed), {})

    def is_name(self, line: str) -> bool:
        """Whether the line is a few words that start with a capital, and no gear."""
        texts = texts_of(line)
        if not line[0].isupper() or ":" in line or len(line.split()) > MOST_WORDS or CHAT.search(line):
            return False
        return "equipment" not in map(self.field, texts)

    def counts_warriors(self, sentence: str) -> bool:
        """As "I add two Warriors with halberds" does."""
        words = sentence.replace(",", " ").replace(".", " ").split()
        runs = (kinds.counted(" ".join(words[n : n + length])) for n in range(len(words)) for length in (2, 3))
        return any(many and self._is_spelt(rest) for many, rest in runs)

    def sounds_like_arms(self, text: str) -> bool:
        return bool(_ARMS.search(text))

    def is_plural(self, kind: str) -> bool:
        return any(kinds.is_plural(kind, game.lists) for game in self.games)

    def is_same_type(self, one: str, other: str) -> bool:
        found = ((game.lists.find_type(one), game.lists.find_type(other)) for game in self.games)
        return any(first and first == second for first, second in found)

    def casts(self, kind: str) -> bool:
        return any(_CASTERS & {*lists.implied(lists.profile(key).traits)} for lists, key in self._profiles(kind))

    def is_henchman(self, kind: str) -> bool:
        return any(lists.profiles.listed[key].role is Role.HENCHMAN for lists, key in self._profiles(kind))

    def _profiles(self, kind: str) -> Iterator[tuple[GameData, str]]:
        return ((game.lists, key) for game in self.games if (key := game.lists.find_type(kind)))

    def shortened(self, text: str, band: str) -> dict[str, str]:
        """What `typed` would give for "2 champs" or "champ sword", which only the warband's type makes plain."""
        many, rest = kinds.counted(text)
        words = [] if self.field(text) else rest.split()[:MOST_WORDS]
        for n in range(len(words), 0, -1):
            kind, tail = " ".join(words[:n]), " ".join(rest.split()[n:])
            armed = not tail or self.field(tail) == "equipment"
            if armed and any(kinds.misspelt(kind, *known) for known in self._lists_of(band)):
                return {key: cell for key, cell in (("type", kind), ("count", many), ("equipment", tail)) if cell}
        return {}

    def is_of(self, kind: str, band: str) -> bool:
        return any(kinds.may_field(kinds.listed(kind, *known) or "", *known) for known in self._lists_of(band))

    def _lists_of(self, band: str) -> list[tuple[GameData, str]]:
        return [(game.lists, key) for game in self.games if band and (key := kinds.faction_in(band, game.lists))]

    def faction_in(self, sentence: str) -> str:
        """The words of a sentence that name a warband's type."""
        words = sentence.split()[-MOST_WORDS:]
        runs = (" ".join(words[n : n + length]) for length in (3, 2, 1) for n in range(len(words)))
        return next(filter(self.names_faction, runs), "")

    def names_faction(self, text: str) -> bool:
        return any(kinds.named_faction(text, game.lists) for game in self.games)

    def leads(self, kind: str, among: Sequence[str]) -> bool:
        """Whether it is a leader's type in the list that these others suggest."""
        for lists in (game.lists for game in self.games):
            if key := lists.find_type(kind, lists.faction_of(dict.fromkeys(among))):
                return lists.profiles.listed[key].role is Role.LEADER
        return False

    def _is_spelt(self, text: str) -> bool:
        return any(self._profiles(text))

    def _find_typed(self, text: str) -> dict[str, str]:
        """The count, the type and the name in "2 Dregs", "Orsk the Vampire", "Captain Odo" or "Dreg called Igor"."""
        if (called := _CALLED.fullmatch(text)) and (kind_of := self.typed(called[1])) and "name" not in kind_of:
            return {**kind_of, "name": called[2]}
        if (some := _SOME.fullmatch(text)) and self._is_spelt(some[2]):
            return {"type": some[2], "count": "2" if some[1] else "1"}
        many, rest = kinds.counted(text)
        count, words = {"count": many} if many else {}, rest.split()
        if self.is_type(rest):
            return {"type": rest, **count}
        if (span := _RANGE.fullmatch(text)) and self.is_type(span[1]) and int(span[3]) > int(span[2]):  # "Zombies 1-4"
            return {"type": span[1], "count": str(int(span[3]) - int(span[2]) + 1)}
        if (last := _LAST_NUMBER.fullmatch(rest)) and self.is_type(last[1]):  # "Zombies 3", but "Zombie 3"
            return {"type": last[1], **(count or ({"count": last[2]} if last[1].endswith(("s", "men")) else {}))}
        if len(words) > MOST_WORDS or CHAT.search(rest) or self.field(_JOINT.split(text)[0]):
            return {}
        name, the, kind = rest.rpartition(" the ")
        if the and self.is_type(kind) and not _VERB.fullmatch(name):
            return {"name": name, "type": kind, **count}
        for n in range(len(words) - 1, 0, -1):
            kind, tail = " ".join(words[:n]), " ".join(words[n:])
            behind, bare = kinds.counted(kind)  # "Novices x5 slings"
            if self.is_type(bare) and self.field(tail) == "equipment":
                return {"type": bare, "equipment": tail, **({"count": behind} if behind else count)}
            if not many and tail[0].isupper() and not kinds.KEEPER.search(tail) and self._is_spelt(kind):
                ends = range(n + 1, len(words))  # "Youngblood Karl spear shield"
                end = next((m for m in ends if words[m].islower() and self.field(" ".join(words[m:]))), len(words))
                return {"type": kind, "name": " ".join(words[:end]), "equipment": " ".join(words[end:])}
        return {}

    def _find_type(self, text: str) -> bool:
        return any(kinds.is_listed(text, game) for game in self.games)

    def is_another(self, text: str) -> bool:
        """Whether a type later in a line is another warrior, as a Troll is, and not the first one's skill or dog."""
        key = self.field(text)
        kinds_of = (game.lists for game in self.games if game.lists.find(text, game.lists.implies))
        return not key or (key == "skills" and any(kinds.listed(text, lists) for lists in kinds_of))

    def _find_field(self, text: str) -> str | None:
        """Whether the text is gear or a rule that some game knows."""
        if any(changes.is_one(text, game) for game in self.games):
            return "skills"
        found = {Grants(game.lists).field_of(text) for game in self.games}
        return next((key for key in fields.LISTS if key in found), None)

    def share_of(self, equipment: str, models: int) -> str:
        return group_gear.divided(equipment, models, [Grants(game.lists) for game in self.games])

    def guess(self, text: str) -> str:
        return "skills" if any(Grants(game.lists).sounds_like_a_rule(text) for game in self.games) else "equipment"

    def unpriced(self, text: str) -> str:
        """The item in "Halberd 10"."""
        return last[1] if (last := _LAST_NUMBER.fullmatch(text)) and self.field(last[1]) == "equipment" else text


def is_prose(parts: list[Part], typed: list[dict[str, str]]) -> bool:
    """Whether a sentence is under way before any type is named: "I lost to his Vampire, Ghouls and Dregs"."""
    before = (text for (text, _, _), _ in takewhile(lambda pair: not pair[1], zip(parts, typed, strict=True)))
    return any(typed) and any(text.split()[MOST_WORDS:] or (text.split()[2:] and CHAT.search(text)) for text in before)
