"""Reads one warband's lines from top to bottom: each starts a warrior, adds to the last one, or adds nobody."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from wavering.model.faults import quoted
from wavering.model.roster import LONGEST_NAME
from wavering.model.words import slug
from wavering.rosters import fields, kinds
from wavering.rosters.doubts import FOR_ALL, MAY_BE_A_WARRIOR
from wavering.rosters.draft import section_role
from wavering.rosters.note import groups, numbers, sentences, title
from wavering.rosters.note.asides import Asides
from wavering.rosters.note.commas import with_commas
from wavering.rosters.note.lines import EVERYONE, Line
from wavering.rosters.note.muster import COUNT, GROUP, Muster
from wavering.rosters.note.parts import Part, first_of, parts_of, pattern, texts_of
from wavering.rosters.note.warrior import Warrior
from wavering.rosters.note.words import CHAT, MOST_WORDS, is_prose

_LARGEST_GROUP = 5
_MOST_SMALL_WORDS = 2  # in a type, as in "Priest of the Marsh"
_MOST_REMARKS = 4  # lines that add nobody, for each that does
_SMALL_TALK = 8  # lines that any post may have beside its list

_MINE = pattern(r"\b(?:my|our) (?:first |new |starting )?(\w+(?: \w+)?)")


@dataclass
class Note(Muster):
    headings: list[str] = field(default_factory=list)  # of the last line such as "M WS BS"
    listing: bool = False  # whether the line above was a title or a warrior's
    remarks: int = 0
    reckoning: bool = False  # under "Rating:", where the warriors are added up again

    def read(self, lines: Sequence[Line]) -> None:
        asides = Asides(self.words, self.draft.notes)
        for line, below in zip_longest(lines, lines[1:]):
            if asides.reads(line, self.warriors, self.open):
                self.open, self.listing = None, False
            else:
                self._read(line, below)
        for warrior in self.warriors:
            if warrior.shared:
                warrior.add(self.words.field(warrior.shared) or "equipment", warrior.shared)
            for cells in self._models(warrior):
                row = ((key, fields.IGNORED if key == "notes" else key, cell) for key, cell in cells.items())
                self.draft.add(warrior.place, row, warrior.role)

    def _read(self, line: Line, below: Line | None) -> None:
        text, (label, _, rest) = line.text, (part.strip() for part in line.text.partition(":"))
        key, listed = fields.field(label) if rest else None, self.listing and line.adjoins
        self.listing = True
        if line.is_section:
            self.section, self.open, self.closed, self.reckoning = section_role(line.title), None, False, False
            self.shared = given[1] if (given := EVERYONE.search(label)) else ""
            self._warriors(line, rest, listed=True)
        elif self.reckoning:
            self.remarks += 1
            self.draft.notes.append(f"{quoted(text)}, at {line.place}, is under the rating, and adds nobody.")
        elif key in fields.about().values():
            self._about(key or "", rest)
        elif line.is_total:
            self.open, self.listing, self.closed = None, False, bool(self.warriors)
            self.reckoning = self.closed and slug(text).endswith("rating")
        elif numbers.are_headings(text):
            self.headings = text.split()
        elif self.open and key in (*fields.LISTS, "name", "type", "count", "role") and self._wants(self.open, key):
            self.open.add(key, rest)
        elif key == "name" and below and self._goes_on(below):
            self._start(line.place, line.margin).add("name", rest)
            self.sure = True
        elif (given := EVERYONE.match(text)) and self.words.field(given[1]):
            if self.open and self.open.models > 1 and line.adjoins and not text.lower().startswith("every"):
                self.open.add(self.words.field(given[1]) or "", given[1])
            else:
                self._remark(line, text)
        elif self.open and (key == "status" or (key and fields.is_for_remarks(label))):
            self.open.add("notes", rest)
        elif (self.open and key == fields.IGNORED) or (line.link and not self._names_type(text)):
            pass
        elif (
            not self.warriors
            and not self.section
            and self._may_head(line)
            and title.reads(text, self.words, self.draft, line.name)
        ):
            self.listing = False
        elif not (self.warriors or self.section or self.title) and self._is_a_nickname(line, below):
            self._remark(line, text)
        elif not self.warriors and self._opens_list(label, rest):
            self._warriors(line, rest, listed=True)
        elif not self.warriors and (sentence := sentences.list_in(text, self.words)):
            self.draft.describe("faction", self.words.faction_in(sentence[0]))
            self._warriors(line, sentence[1], listed=True)
            if slug(sentence[2]):
                self._remark(line, sentence[2])
        elif said := sentences.carrying(text, self.words):
            met = any(self.words.is_same_type(said[0], other.kind) for other in self.warriors)
            if met or self.closed:
                self._remark(line, text)
            else:
                self._warriors(line, said[1], listed)
        else:
            self._warriors(line, rest if key in ("name", "type", "stats") else text, listed)

    @property
    def title(self) -> str:
        about = self.draft.about
        return about.get("warband") or about.get("title") or about.get("faction", "")

    def is_prose(self) -> bool:
        """A post may say much around its list, but a battle report only mentions warriors in passing."""
        signs = [self._signs(warrior.cells) for warrior in self.warriors]
        few = _MOST_REMARKS * len(self.warriors) <= self.remarks
        return few or self.remarks + signs.count(0) > sum(signs) + _SMALL_TALK

    def _signs(self, cells: dict[str, str]) -> int:
        """How much shows that a line is a roster's: gear or a morale number counts twice what a type or count does."""
        numbered = any(game.morale_stat.key in cells for game in self.words.games)
        armed = self.words.field(cells.get("equipment", "").partition(";")[0]) is not None
        return ("count" in cells or self.words.is_type(cells.get("type", ""))) + 2 * (numbered or armed)

    def _goes_on(self, line: Line) -> bool:
        """Whether the line under "Name:" shows it to be a warrior's, and not the warband's."""
        rest = line.text.partition(":")[2].strip()
        return fields.field(line.label) in ("type", "count", "role") and (
            bool(self.warriors) or not self.words.names_faction(rest)
        )

    def _may_head(self, line: Line) -> bool:
        """Under a name, "Witch Hunters" is a warband's type, but "Witch Hunter" a warrior's."""
        return not line.name or first_of(line.text).strip("*_").endswith("s")

    def _is_a_nickname(self, line: Line, below: Line | None) -> bool:
        """A bare "Rats" above the leader is what the warband is called, as henchmen would be given a count."""
        leader = self.words.type_in(below.text).get("type", "") if below else ""
        bare = self.words.is_type(line.text) and self.words.is_plural(line.text) and not line.priced
        return bare and self.words.leads(leader, [leader, line.text])

    def _wants(self, warrior: Warrior, key: str) -> bool:
        if key == "type" and "name" not in warrior.cells and not self.words.is_type(warrior.kind):
            warrior.add("name", warrior.cells.pop("type", ""))
        return key in fields.LISTS or key not in warrior.cells

    def _about(self, key: str, text: str) -> None:
        if not (key == "warband" and title.reads(text, self.words, self.draft)):
            self.draft.describe(key, text)

    def _opens_list(self, label: str, rest: str) -> bool:
        """Read the warband's type from "Orcs: Boss, 3 Boyz"."""
        first = first_of(rest)
        return bool(first and not self.words.field(first) and self.words.typed(first)) and title.reads(
            label, self.words, self.draft
        )

    def _warriors(self, line: Line, written: str, listed: bool) -> None:
        bare, stats = numbers.taken_from(written, self.headings)
        parts = groups.plainly(list(parts_of(with_commas(bare, self.words))), self.words)
        below = self.open and line.margin > self.open.margin  # there Pit Fighter is a skill, and no Hired Sword
        typed = self._types_in(parts, bool(below))
        if is_prose(parts, typed) or (self.closed and not line.priced and not self._names_type(bare)):
            typed = []
        if not any(typed) and not line.name and self.open and self._adds_to(self.open, line, parts):
            self.open.cells |= stats
        elif parts and typed and (any(typed) or self._is_warrior(line, parts, bool(stats), listed)):
            self._enlist(line, parts, typed, stats)
        elif parts:
            self._remark(line, written)

    def _names_type(self, line: str) -> bool:
        return any(self.words.is_type(kinds.counted(text)[1]) for text in texts_of(line))

    def _remark(self, line: Line, text: str) -> None:
        self.listing = False
        self.remarks += 1
        if not self.warriors and (mine := _MINE.search(text)):
            self.draft.called = mine[1]
        if self.warriors and (given := EVERYONE.match(text)) and self.words.field(given[1]):
            self.draft.notes.append(f"{quoted(given[1])}, at {line.place}, {FOR_ALL}")
        elif not (self.warriors or self.section or "title" in self.draft.about or CHAT.search(text)):
            self.draft.describe("title", text[:LONGEST_NAME])
        elif self.warriors and not line.heading and (self._may_be_a_warrior(text) or self.words.counts_warriors(text)):
            self.draft.notes.append(f"{quoted(text)}, at {line.place}, adds nobody, {MAY_BE_A_WARRIOR}")
        else:
            self.draft.notes.append(f"{quoted(text)}, at {line.place}, adds nobody.")

    def _may_be_a_warrior(self, text: str) -> bool:
        first = first_of(text)
        if GROUP.fullmatch(first) or self.words.sounds_like_arms(first):
            return False
        return self.words.is_name(kinds.counted(first)[1]) and not CHAT.search(text) and ":" not in text

    def _adds_to(self, warrior: Warrior, line: Line, parts: list[Part]) -> bool:
        """Give him a line with no type in it, if it is his gear or his rules."""
        texts = [self.words.unpriced(text) for text, _, _ in parts if not text.isdecimal()]
        plainly = not texts or self.words.field(texts[0]) or self._sits_under(warrior, line, texts)
        if not plainly and not self._is_unlike_a_warrior(warrior, line, texts):
            return False
        if not plainly and self._may_be_a_warrior(line.text):
            self.draft.notes.append(
                f"{quoted(texts[0])}, at {line.place}, is taken to belong to the one above, {MAY_BE_A_WARRIOR}"
            )
        free = not plainly and self.look.priced and not line.priced  # so it is a spell or a skill
        for text in texts:
            warrior.add(self.words.field(text) or ("skills" if free else self.words.guess(text)), text)
        return True

    def _sits_under(self, warrior: Warrior, line: Line, texts: list[str]) -> bool:
        arms = not texts[1:] and self.words.sounds_like_arms(texts[0]) and not (self.look.bold and line.bold)
        return not CHAT.search(texts[0]) and (line.margin > warrior.margin or arms)

    def _is_unlike_a_warrior(self, warrior: Warrior, line: Line, texts: list[str]) -> bool:
        """Whether it is straight under him, and lacks the look of the note's warriors."""
        if not line.adjoins or line.heading or CHAT.search(texts[0]) or self.look.fits(line):
            return False
        many = kinds.counted(texts[0])[0]
        shared = not many or (warrior.models > 1 and not int(many) % warrior.models)
        return (self.look.bold and not line.bold) or (shared and not any(map(self.words.field, texts[1:])))

    def _is_warrior(self, line: Line, parts: list[Part], numbered: bool, listed: bool) -> bool:
        """Whether a line with no known type is a warrior's all the same, and not a title or a remark."""
        first = parts[0][0]
        if len(first.split()) > MOST_WORDS or CHAT.search(first) or COUNT.fullmatch(first):
            return False
        if any(self.words.counts_warriors(text) for text, _, _ in parts if text[0].islower()):  # "forgot the 2 Dregs"
            return False
        armed = any(self.words.field(text) for text, _, _ in parts[1:])
        if not armed and any(text.split()[MOST_WORDS:] for text, _, _ in parts):
            return False
        models = sum(warrior.models for warrior in self.warriors)
        if not parts[1:] and models > _LARGEST_GROUP and kinds.counted(first)[0] == str(models):  # "13 men" in all
            return False
        titled = not first[0].islower() and sum(word.islower() for word in first.split()) <= _MOST_SMALL_WORDS
        among = listed and bool(self.warriors or self.section) and titled
        alike = self.look.priced and self.look.fits(line) and not (line.heading or GROUP.fullmatch(first))
        return numbered or armed or among or alike or bool(line.name or kinds.counted(first)[0])
