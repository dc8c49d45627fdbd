"""What the words of an Equipment or Skills cell grant. A trait must be named, not merely mentioned."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from wavering.model.faults import nearest, quoted
from wavering.model.game_data import GameData
from wavering.model.roster import Role
from wavering.model.words import listing, slug
from wavering.rosters.changes import ADVANCE
from wavering.rosters.doubts import PSYCHOLOGY, TOUCHES
from wavering.rosters.kinds import KEEPER, is_another_word
from wavering.rosters.missing import is_away, is_gone
from wavering.rosters.spelling import abbreviated, meant

ROLE_WORDS = {
    **{role.value: role for role in Role},
    **{"warband-leader": Role.LEADER, "heroe": Role.HERO, "henchmen": Role.HENCHMAN, "hired-sword": Role.HIRED},
    **{"hs": Role.HIRED, "new-leader": Role.LEADER, "now-leader": Role.LEADER, "acting-leader": Role.LEADER},
    **dict.fromkeys(("lads-got-talent", "the-lads-got-talent", "lgt", "tlgt", "promoted", "now-a-hero"), Role.HERO),
}


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_COPIES = _words(
    r"(?:([1-9])(?! ?h(?:anded|\b))(?: ?[x\u00d7] ?| )|(?:an? )?(two(?! handed)|pair of|brace of) |an? )?"
    r"(.+?)(?: ?\(?[x\u00d7] ?([1-9])\)?)?(?: each| apiece| only)?"
)
_NO_GEAR = _words(r"(?:no|without) ")
_SAVE = _words(r"\d\+")  # all that some sheets put under Armour
_SENTENCE = _words(r"(?:\([^()]*\)|[^;.\n])+")  # nothing in brackets ends anything
_PHRASE = _words(r"(?:\([^()]*\)|[^,])+")
_AND = _words(r"(?:(?<!ball) and | [+&] |(?<=[a-z]{3})[+&](?=[a-z]{3})|/)(?![^()]*\))")
_HATRED = _words(
    r"(?:((?:bitter )?enmity)(?:[ :(-]++(?:hates?|hatred))?+|hates?|hatred)(?: (?:of|for|towards?|vs|against)\b)?+"
    r"[ :(-]++([^()]+)\)?"
)
_IMMUNE = _words(r"immun(?:e|ity) to ")
_GLOSSED = _words(r"([^:(\[]+?) ?(?::|[(\[]| [-\u2013\u2014] )(.*)")  # "Wizard (Fireball)", "Fear: foes must test"
_BUT = _words(r",? (?:but|though|although|yet|however,?) (?![^()]*\))")
_MUTATIONS = _words(r"\bmutations? ?: ?")  # a label among the gear
_INITIAL = _words(r"\b([a-z]{1,2}|hvy|dbl|tough|lgt)\.(?= ?[a-z])")  # "T. Leathers" is no end of a sentence
_TWO_HANDED = _words(
    r"(?:(?:2-?h|dh|(?:2|two|double)-hand(?:ed|er)|great)(?:-?(?:w|weapon|sword|axe|hammer|club|mace))?|gw|thw)s?"
)
_NOT_PLAYING = _words(r"\S+ play(?:ing)?\b")  # the one denial that means he is away
_AT_TIMES = _words(r"\b(?:if|on a|may|roll|d6|unless)\b")  # an old battle wound
_DENIED = _words(
    r"(?:(?:is|does|has) )?(?:not|isn.t|doesn.t|no longer|no|never|lost|loses|cured of|without)"
    r" (?:an? |the |have |suffers? from )?(.+)"
)
_LABEL = _words(r"^(?:skills?|(?:special )?rules?|traits?|injur(?:y|ies)): *")
_DENIAL = _words(r"\b(?:not|no(?! pain)|never|cannot|without|loses?|lost|cured|removed|false)\b|n['\u2019]t\b")
_REVOKED = _words(r"\W*(?:no|not|none|never|no longer|lost|cured|removed|false|immune|ignored?s?)\W*")
_PROSE = _words(
    r"\b(?:ignores?|re-?rolls?|against|tests?|when|unless|if)\b"
    r"|(?::| [-\u2013\u2014] ).*\b(?:the|to|is|are|may|not|from|causes?|suffers?)\b"
)
WEAPON_WORD = _words(
    r"sword|blade|axe|hammer|mace|maul|club|cudgel|staff|spear|pike|lance|knife|knives|dagger|whip|flail|claw|scythe"
    r"|bow\b|gun|pistol|rifle|weapon|armou?r|shield|cloak"
)
_CROSSBOW = _words(r"\bx[ -]?bow")
_MANY = _words(r"[1-9][x\u00d7]?")
_MOST_RUN = 8  # words of gear with no commas


_LookUp = Callable[["Grants", str], str | None]


def _remembered(look_up: _LookUp) -> _LookUp:
    """A warband's warriors share most of their words, and a look-up that fails tries every spelling."""

    def remembering(self: "Grants", text: str) -> str | None:
        if (key := (look_up.__name__, text)) not in self.seen:
            self.seen[key] = look_up(self, text)
        return self.seen[key]

    return remembering


@dataclass
class Grants:
    """What one fighter's cells come to. Each note is the end of a sentence that starts with his name."""

    lists: GameData
    seen: dict[tuple[str, str], str | None] = field(default_factory=dict)  # look-ups, to share within a roster
    roles: list[Role] = field(default_factory=list)
    traits: list[str] = field(default_factory=list)
    hates: list[str] = field(default_factory=list)
    gear: list[str] = field(default_factory=list)
    skills: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    denied: list[str] = field(default_factory=list)  # traits that he is said not to have
    absent: bool = False
    gone: bool = False

    def field_of(self, text: str) -> str | None:
        """Where a loose phrase belongs, if it is known: under equipment, or under skills."""
        items = (_copies(part)[1] for part in _gear_phrases(text))
        if any(self.item(item) or self._run_together(item) for item in items):
            return "equipment"
        told = _HATRED.fullmatch(text) or is_away(text) or is_gone(text) or self.denies(text)
        return "skills" if told or self.knows(text) or any(map(self._identify, self._repeated(_parts(text)))) else None

    def known_items(self, text: str) -> list[str]:
        """The gear in a cell that the game has, as it is written."""
        return [item for phrase in _gear_phrases(text) if self._named_item(item := _copies(phrase)[1])]

    def sounds_like_a_rule(self, text: str) -> bool:
        return not WEAPON_WORD.search(text) and bool(PSYCHOLOGY.search(text) or _PROSE.search(text) or text.split()[3:])

    def knows(self, rule: str) -> bool:
        """Whether the game has a rule of that name, played or not."""
        lists = self.lists
        return bool(lists.find(rule, lists.known_traits) or lists.find(rule, lists.conditions))

    def denies(self, rule: str) -> list[str]:
        """The traits that "Not immune to psychology" or "Stupidity (cured)" takes away."""
        if (glossed := _GLOSSED.fullmatch(rule)) and _REVOKED.fullmatch(glossed[2]):
            named = [glossed[1]]
        else:
            named = _parts(denial[1]) if (denial := _DENIED.fullmatch(rule)) and not self._exactly(rule) else []
        return [trait for text in named if (trait := self._exactly(text))]

    def read_kind(self, kind: str) -> None:
        """Of a type that the lists lack, "Plague Zombie" and "Goblin Cook" still say what a warrior is."""
        words = slug(kind).split("-")
        endings = ["-".join(words[n:]) for n in range(len(words) - bool(KEEPER.fullmatch(words[-1])))]
        openings = [] if KEEPER.search(kind) else ["-".join(words[:n]) for n in range(len(words) - 1, 0, -1)]
        found = (self.lists.find(part, self.lists.traits) for part in (*endings, *openings))
        if trait := next((trait for trait in found if trait in self.lists.implies), None):  # no skill, such as Dodge
            self.traits.append(trait)
            if not self.lists.find(kind, [trait]):
                self.notes.append(f"the type {quoted(kind)} is taken to mean {trait}.")

    def read_gear(self, text: str) -> None:
        known = self.lists.known_gear
        for whole in _phrases(_INITIAL.sub(r"\1 ", _MUTATIONS.sub("", text))):
            # "Rope and Hook" is one item, and "Sword and Shield" two.
            for phrase in [whole] if self.lists.find(_copies(whole)[1], known) else _gear_phrases(whole):
                copies, written = _copies(phrase)
                if slug(written) in ("none", "unarmed") or _SAVE.fullmatch(written) or _NO_GEAR.match(written):
                    continue
                item, trait = self._named_item(written), self._exactly(written)
                if trait and item in (None, trait):
                    for _ in range(copies):
                        self._grant(written)  # a mutation or a skill, bought as gear is
                    continue
                if not item and (item := self.item(written)):
                    self.notes.append(f"{quoted(written)} is taken to mean {item}.")
                elif not item and (items := self._run_together(written)):
                    self.notes.append(f"{quoted(written)} is taken to mean {listing(items)}.")
                    self.gear += items[:1] * copies + items[1:]
                    continue
                elif not item and (near := hint(written, known)):
                    self.notes.append(f"{quoted(written)} is not understood{near}.")
                self.gear += [item or written] * copies

    def _run_together(self, text: str) -> list[str]:
        """The items in "spear 2 pistols light armour", if every word is a part of one."""
        words, items = text.split(), list[str]()
        while words and len(words) <= _MOST_RUN:
            copies = int(words.pop(0)[0]) if items and words[1:] and _MANY.fullmatch(words[0]) else 1
            starts = ((n, self._named_item(" ".join(words[:n]))) for n in range(min(len(words), 3), 0, -1))
            length, item = next((start for start in starts if start[1]), (0, None))
            if not item:
                break
            items += [item] * copies
            del words[:length]
        return [] if words else items

    @_remembered
    def _named_item(self, text: str) -> str | None:
        plain = _CROSSBOW.sub("crossbow", re.sub(r"(?i)^free | free$|[({\[].*", "", text))
        forms = (text, plain, *(("two-handed-weapon", "great-weapon") if _TWO_HANDED.fullmatch(slug(plain)) else ()))
        return next(filter(None, (self.lists.find(form, self.lists.known_gear) for form in forms)), None)

    def item(self, text: str) -> str | None:
        """The gear that the text names, shortens or misspells."""
        if (item := self._named_item(text)) or self._exactly(text):
            return item
        spellings = (*self.lists.known_gear, *self.lists.aliases)
        return self._named_item(abbreviated(text, spellings) or meant(text, spellings) or "")

    def read_hates(self, text: str) -> None:
        for written in _phrases(_AND.sub(",", text)):
            foe = re.sub(r"(?i)^all ", "", written)
            kind = self.lists.find_hated(foe)
            self.hates.append(kind or foe)
            if kind is None:
                self.notes.append(f"hating {quoted(foe)} applies only to a fighter or warband of just that name.")

    def read_rules(self, text: str, glosses: Mapping[str, str], faction: str | None = None) -> None:
        hating = False
        for phrase in _rules(text):
            # In "Hates Skaven, Undead" both are hated, unless his own warband is Undead.
            if hating and faction and self.lists.find_faction(phrase) not in (None, faction):
                self.read_hates(phrase)
                continue
            hating = bool(_HATRED.fullmatch(phrase)) and not phrase.endswith(")")
            parts = _parts(phrase)
            # "Fear and No Pain" is two rules, but "May Wear Armour and Cast Spells" is one.
            keeper = KEEPER.search(parts[-1]) and any(self._exactly(part) in ROLE_WORDS for part in parts[:-1])
            several = any(map(self._identify, parts)) and not (keeper and "/" in phrase)  # "Animal/Beast handler"
            for rule in self._repeated(parts if several else [phrase]):
                if is_gone(rule):
                    self.gone = True
                elif is_away(rule) and not _DENIAL.search(_NOT_PLAYING.sub("", rule)) and not _AT_TIMES.search(rule):
                    self.absent = True
                    if (glossed := _GLOSSED.fullmatch(rule)) and not self._grant(glossed[1]):
                        self.skills += [] if is_away(glossed[1]) else [glossed[1]]
                elif not self._grant(rule):
                    self._keep(rule, glosses.get(rule, ""))

    def read_remarks(self, text: str) -> None:
        """A remark may be about anything, so it counts only if it is all rules, or says that he is dead or away."""
        phrases = list(_rules(text))
        if all(self.field_of(phrase) == "skills" or ADVANCE.fullmatch(phrase) for phrase in phrases):
            self.read_rules(text, {})
            return
        self.read_rules("; ".join(p for p in phrases if is_gone(p) or is_away(p)), {})
        if PSYCHOLOGY.search(text):
            self.notes.append(f"{quoted(text)} {TOUCHES}, but grants nothing. Add any trait that it gives.")

    def _repeated(self, rules: Iterable[str]) -> Iterator[str]:
        """With "Chest Wound x2" as two."""
        for rule in rules:
            copies, once = _copies(rule)
            found = self._exactly(once) if copies > 1 else None
            kind = found in self.lists.implies or found in ROLE_WORDS or (found and self.lists.find_type(once))
            yield from [once] * copies if (found and not kind) or (copies > 1 and ADVANCE.fullmatch(once)) else [rule]

    @_remembered
    def _identify(self, text: str) -> str | None:
        """The role word or the trait that the text spells, well or badly."""
        lists = self.lists
        if exact := self._exactly(text):
            return exact
        guess = meant(text, (*lists.known_traits, *ROLE_WORDS, *lists.aliases))
        if guess and len(text) < len(guess) and is_another_word(slug(text), guess):  # Sven is no Skaven
            return None
        return self._exactly(guess) if guess and not lists.find(text, lists.known_gear) else None

    @_remembered
    def _exactly(self, text: str) -> str | None:
        text = re.sub(
            r"(?i)^(?:causes?|has|(?:is )?subject to|is(?: an?)?|suffers from|madness(?= ?[:(-]| [sf]))[ :(-]+",
            "",
            _IMMUNE.sub("immune to ", text),
        )
        return self.lists.find(text, ROLE_WORDS) or self.lists.find(text, self.lists.known_traits)

    def _grant(self, rule: str) -> bool:
        glossed = _GLOSSED.fullmatch(rule)
        found = self._identify(rule)
        if not found and glossed and not _REVOKED.fullmatch(glossed[2]):
            found = self._identify(glossed[1])
        if not self._exactly(rule) and (hated := _HATRED.fullmatch(rule)) and not _describes(rule):
            if _REVOKED.fullmatch(hated[2]):
                return False
            self.read_hates(hated[2])
            injury = self.lists.find(hated[1] or "", self.lists.traits)  # if it limits whom he hates
            self.traits += [injury] if injury else []
        elif found:
            self.roles.append(ROLE_WORDS[found]) if found in ROLE_WORDS else self.traits.append(found)
            if not self._exactly(rule):
                self.notes.append(f"{quoted(rule)} is taken to mean {found}.")
        elif item := self.lists.find(rule, self.lists.known_gear):
            self.gear += [item] if item not in self.gear else []
        else:
            return slug(rule) == "none"
        return True

    def _keep(self, rule: str, gloss: str) -> None:
        """Keep a rule that no rule of ours reads, and say so if it may matter to morale."""
        self.skills.append(rule)
        if self.knows(rule):  # such as a spell, which the players declare
            return
        if denied := self.denies(rule):
            self.denied += denied
            return
        if PSYCHOLOGY.search(f"{rule} {gloss}"):
            self.notes.append(f"{quoted(rule)} {TOUCHES}, but grants nothing. Add any trait that it gives.")
        elif near := hint(rule, self.lists.known_traits):
            self.notes.append(f"{quoted(rule)} is not understood{near}.")


def hint(text: str, known: Iterable[str]) -> str:
    return _hint(text, tuple(known))


@lru_cache(maxsize=256)  # a warband's warriors share their rules
def _hint(text: str, known: tuple[str, ...]) -> str:
    near = nearest(text, known, 0.75)
    return f" (did you mean {near}?)" if near else ""


def _describes(hatred: str) -> bool:
    """ "Hatred against Skaven" names a foe, and "Hatred: re-rolls misses against him" does not."""
    return bool(_PROSE.search(re.sub(r"(?i)(?<=hatred|enmity) against", "", hatred)))


def _copies(phrase: str) -> tuple[int, str]:
    match = _COPIES.fullmatch(phrase)
    assert match, "any phrase matches"
    before, pair, written, after = match.groups()
    return 2 if pair else int(before or after or 1), written


def _gear_phrases(text: str) -> list[str]:
    return _phrases(_AND.sub(",", _INITIAL.sub(r"\1 ", text)))


def _phrases(text: str) -> list[str]:
    parts = (part for sentence in _SENTENCE.findall(text) for part in _PHRASE.findall(sentence))
    return [" ".join(part.split()) for part in parts if slug(part)]


def _rules(text: str) -> Iterator[str]:
    """The phrases of a Skills cell. A description, as in "ignores panic, fear", runs to the end of its sentence."""
    for sentence in _SENTENCE.findall(text):
        head, *tail = _BUT.split(sentence, 1)
        # "Causes Fear but is not a Large Target" is two rules, unless all of it describes one.
        if tail and not _PROSE.search(sentence):
            sentence = f"{head}, {tail[0]}"
        phrases = [_LABEL.sub("", phrase) for phrase in _phrases(sentence)]
        for n, phrase in enumerate(phrases):
            if _PROSE.search(re.sub(r"\([^()]*\)", "", phrase)):
                yield ", ".join(phrases[n:])
                break
            if phrase:
                yield phrase


def _parts(phrase: str) -> list[str]:
    """The rules that "and" may join. A denial or an immunity covers all that follows it."""
    if _PROSE.search(phrase) or _HATRED.fullmatch(phrase):
        return [phrase]
    parts: list[str] = []
    immune = False
    pieces = [piece.strip() for piece in _AND.split(phrase) if piece.strip()]
    for n, piece in enumerate(pieces):
        if _DENIAL.search(piece) or _HATRED.match(piece):
            return [*parts, " and ".join(pieces[n:])]
        bare = immune and not re.match(r"(?i)(?:immun|causes? |no pain|leader)", piece)
        parts.append(f"Immune to {piece}" if bare else piece)
        immune = bare or bool(_IMMUNE.match(piece))
    return parts
