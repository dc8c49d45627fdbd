"""One casualty's way through his game's injury tables, as far as the answers so far will take him."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count

from wavering.kit.game import Game
from wavering.kit.injuries import DICE, Chart, Result, Twist, fits, tags_of
from wavering.model.battle import Fighter, Warband
from wavering.model.injured import in_words, suffered, with_effect_on
from wavering.model.roster import Entry, Injury, Role, full_name, stem, untagged
from wavering.model.words import counted, listing, slug

NOBODY = "nobody"  # the answer that no enemy felled him
_YES_OR_NO = {"yes": "Yes", "no": "No"}


@dataclass(frozen=True)
class Asked:
    """A roll or a choice that is still wanted. Its key opens the key of all that depends on it."""

    key: str
    about: str
    options: Mapping[str, str]  # each answer, and its words
    dice: str = ""
    faces: tuple[int, ...] = ()  # those that have been given
    who: bool = False  # it is who felled him


@dataclass(frozen=True)
class Line:
    name: str
    says: str = ""
    key: str = ""  # of the answer that gave it
    faces: tuple[int, ...] = ()
    rule: str = ""
    void: bool = False  # something else took its place
    sides: int = 6  # of its dice


@dataclass
class Verdict:
    entry: Entry  # as it leaves him
    lines: list[Line] = field(default_factory=list)
    dead: bool = False
    asked: Asked | None = None


class _Ends(Exception):
    """He is dead, or an answer is wanted."""


def injury_roll(
    game: Game, fighter: Fighter, entry: Entry, feller: Fighter | None, answers: Mapping[str, str], mark: str
) -> Verdict:
    """`entry` is his roster's, without what his faction lends it. `mark` opens the id of each injury."""
    walk = _Walk(game, fighter, feller, answers, mark, Verdict(entry))
    with suppress(_Ends):
        walk.run()
    return walk.verdict


@dataclass
class _Walk:
    _game: Game
    _fighter: Fighter
    _feller: Fighter | None
    _answers: Mapping[str, str]
    _mark: str
    verdict: Verdict

    def __post_init__(self) -> None:
        self._tables, self._tags = self._game.injuries, tags_of(self._fighter)
        self._offered: set[str] = set()  # the re-rolls

    def run(self) -> None:
        case = self._tables.case_of(self._fighter)
        if case.spared:
            self._say(Line("No roll", self._tables.spared(self._fighter), rule=case.rule))
            return
        self._roll(Result("", then=case.chart), case.chart, first=True)
        for other in self._tables.also:
            if fits(other.who, self._tags):
                self._roll(Result("", then=other.chart), other.chart)

    def _roll(self, source: Result, path: str, first: bool = False) -> None:
        """On the chart that follows `source`, until a result stands."""
        chart = self._tables.charts[source.then]
        twists = [twist for twist in self._tables.twists if twist.chart == source.then and fits(twist.who, self._tags)]
        for key in (f"{path}{'+' * tries}" for tries in count()):
            score, result = self._read(chart, key, [twist for twist in twists if twist.adds])
            if result.name in source.without or score > source.at_most:
                self._void("This one is rolled again.")
            elif not (first and any(self._applies(t, result, key) for t in twists if t.reroll)):
                break
        for twist in twists:
            if twist.instead and self._applies(twist, result, key):
                result = twist.instead
                self._say(Line(result.name, result.says, rule=twist.rule))
        self._suffer(self._within_limit(result), key, score)

    def _read(self, chart: Chart, key: str, bonuses: Sequence[Twist]) -> tuple[int, Result]:
        if not chart.dice:
            rows = {slug(row.name): row for row in chart.rows}
            chosen = rows[self._choice(Asked(key, chart.about, {value: row.name for value, row in rows.items()}))]
            self._say(Line(chosen.name, chosen.says, key, rule=chart.rule))
            return 0, chosen
        faces, given = list[int](), self._answers.get(key, "").split()
        for place, sides in enumerate(DICE[chart.dice]):
            options = {" ".join(map(str, (*faces, face))): str(face) for face in range(1, sides + 1)}
            if (so_far := " ".join(given[: place + 1])) not in options:
                self._ask(Asked(key, chart.about, options, chart.dice, tuple(faces)))
            faces.append(int(options[so_far]))
        score = int("".join(map(str, faces))) + sum(twist.adds for twist in bonuses)
        result, added = chart.result(score), "".join(f" {twist.name} adds {twist.adds}." for twist in bonuses)
        # A roll that only says how bad an injury is goes by what it was for: the line above names the injury.
        name = chart.about if len({row.name for row in chart.rows}) == 1 else result.name
        self._say(Line(name, (result.says + added).strip(), key, tuple(faces), chart.rule, sides=max(DICE[chart.dice])))
        return min(score, chart.rows[-1].to), result

    def _applies(self, twist: Twist, result: Result, key: str) -> bool:
        """If it does, the result is struck out."""
        able = all(self.verdict.entry.stats.get(stat, least) >= least for stat, least in twist.at_least.items())
        if (
            not able
            or not fits(twist.results, [result.name])
            or result.name in twist.but
            or twist.name in self._offered
        ):
            return False
        if not twist.asks:
            self._void(f"{twist.name}.")
            return True
        self._offered |= {twist.name} if twist.reroll else set()
        key = f"{key}/{slug(twist.name)}"
        if so := self._choice(Asked(key, twist.asks, _YES_OR_NO)) == "yes":
            self._void()
        self._say(Line(twist.name, "Yes." if so else "No.", key, rule=twist.rule, void=not so))
        return so

    def _within_limit(self, result: Result) -> Result:
        tables = self._tables
        if not (result.lasting and tables.most_lasting):
            return result
        has = {row.name for row in tables.results if row.lasting and fits((slug(row.name), *row.traits), self._tags)}
        if result.name in has:
            result = Result("Flesh Wound", says="A repeated injury does nothing.")
        elif len(has) >= tables.most_lasting and self._tags.isdisjoint(tables.unlimited):
            result = Result("Dead", says=f"No Hero survives more than {tables.most_lasting} injuries.", dead=True)
        else:
            return result
        self._void()
        self._say(Line(result.name, result.says))
        return result

    def _suffer(self, result: Result, key: str, score: int) -> None:
        verdict, vital = self.verdict, self._tables.dies_without
        if (
            vital in result.stats
            and vital in verdict.entry.stats
            and verdict.entry.stats[vital] <= -result.stats[vital]
        ):
            result = Result("Dead", says=f"That leaves no {self._game.lists.stats[vital].label}.", dead=True)
            self._say(Line(result.name, result.says))
        if result.dead:
            verdict.dead = True
            raise _Ends
        self._record(result, key)
        self._take_gear(result)
        for turn in range(score if result.times == "score" else result.times) if result.then else ():
            self._roll(result, f"{key}/{result.then}.{turn}")

    def _record(self, result: Result, key: str) -> None:
        line = len(self.verdict.lines) - 1
        hates = self._hated(result.hates, key) if result.hates else ()
        if result.hates and not hates:
            self._say(Line("Nobody to hate"))
        if not (result.stats or result.traits or hates or result.games or result.lasting):
            return
        entry, lists = self.verdict.entry, self._game.lists
        name = f"{self._mark} {key} {slug(result.name)}"
        injury = Injury(result.name, result.says, result.stats, tuple(result.traits), hates, result.games, id=name)
        self.verdict.entry = suffered(entry, with_effect_on(entry, injury, lists), lists)
        self._tags |= {slug(result.name), *result.traits}
        said = self.verdict.lines[line]
        self.verdict.lines[line] = replace(said, says=f"{said.says} {in_words(replace(injury, says=''))}".strip())

    def _take_gear(self, result: Result) -> None:
        entry, lists = self.verdict.entry, self._game.lists
        own = lists.profile(entry.profile).gear if entry.profile and entry.profile in lists.profiles else ()

        def taken(item: str) -> bool:
            row = lists.gear.get(item, {})
            if item in own or "innate" in row.get("rules", ()):
                return False
            robbed = result.takes_gear and item not in self._tables.keeps
            return robbed or item in result.takes or row.get("kind") in result.takes

        if lost := [item for item in entry.gear if taken(item)]:
            gear = tuple(item for item in entry.gear if item not in lost)
            self.verdict.entry = replace(entry, gear=gear, stats=self._game.regear(entry, gear))
            self._say(Line(f"Loses {counted(len(lost), 'item')}", f"{listing(lost).replace('-', ' ').capitalize()}."))

    def _hated(self, whom: str, key: str) -> tuple[str, ...]:
        ours = self._fighter.warband
        enemies = [warband for warband in self._fighter.battle.warbands if warband is not ours]
        feller = self._feller if self._feller and self._feller.warband is not ours else None
        if not self._feller and (whom in ("feller", "notable") or enemies[1:]):
            key = f"{key}/by"
            self._choice(Asked(key, f"Who felled {self._fighter}?", {NOBODY: "No enemy"}, who=True))
            self._say(Line("Felled by no enemy", key=key))
        warband = feller.warband if feller else None if enemies[1:] else enemies[0]
        if whom == "feller" or warband is None:
            return (_known_by(feller),) if feller else ()
        if whom == "notable" and feller and (feller.is_hero or feller.role is Role.HIRED):
            return (_known_by(feller),)
        if whom == "notable" and feller:
            self._say(Line("A henchman's blow", f"The leader is hated in place of {feller}."))
        if whom in ("notable", "leader"):
            return tuple(_known_by(foe) for foe in warband.fighters if foe.role is Role.LEADER)
        return (self._kind_of(warband) if whom == "kind" else warband.name,)

    def _kind_of(self, warband: Warband) -> str:
        """Its list, whatever its province. One that names no list stands for its kind."""
        factions = self._game.lists.factions
        lists = [kind for kind in warband.kinds if kind in factions]
        kindred = [kind for kind in lists if factions[kind].profiles == factions[lists[0]].profiles]
        return kindred[-1] if kindred else warband.name

    def _choice(self, asked: Asked) -> str:
        if (answer := self._answers.get(asked.key, "")) not in asked.options:
            self._ask(asked)
        return answer

    def _ask(self, asked: Asked) -> None:
        self.verdict.asked = asked
        raise _Ends

    def _say(self, line: Line) -> None:
        self.verdict.lines.append(line)

    def _void(self, why: str = "") -> None:
        """Strikes out the last result."""
        lines = self.verdict.lines
        last = max(n for n, line in enumerate(lines) if not line.void)
        lines[last] = replace(lines[last], says=why, void=True)


def _known_by(foe: Fighter) -> str:
    """A name that any warband might have is given with his warband's."""
    name = untagged(foe.name)
    common = name != foe.name or stem(name) != name or name == "Leader" or name in foe.lists.common_nouns
    return full_name(name, foe.warband.name) if common else name
