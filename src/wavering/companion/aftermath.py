"""What becomes of the casualties once the battle is over, and who leads each warband."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from wavering.companion.entries import led_by
from wavering.companion.record.position import Position
from wavering.engine.rolling import RollingTable, seeded
from wavering.engine.table import HEIR, play
from wavering.engine.tape import Tape
from wavering.kit.game import Game
from wavering.kit.injury_roll import Line, Verdict, injury_roll
from wavering.model.battle import Fighter, MissingStat, State, Status
from wavering.model.faults import BadInput
from wavering.model.orders import Orders
from wavering.model.roster import Entry, Role, Roster, stem, untagged
from wavering.rosters.retyping import retyped, type_of


@dataclass(frozen=True)
class Succession:
    words: str
    leader: str | None = None
    candidates: tuple[str, ...] = ()
    lacks_heroes: bool = False  # only a count was given, and nobody has said whether it has any
    untyped: tuple[str, ...] = ()  # with no heir in sight, those of no known type, who may be what it lacks
    lacks: str = ""  # the trait that an heir needs, if being a Hero is not enough

    @property
    def heirs(self) -> tuple[str, ...]:
        return self.candidates or ((self.leader,) if self.leader else ())

    @property
    def wanted(self) -> str:
        return f"the {self.lacks.replace('-', ' ').title()}" if self.lacks else "a Hero"

    def fitted(self, entry: Entry, game: Game, roster: Roster) -> Entry:
        """That fighter, as what the warband lacks. If that is a type he takes it, so that another type undoes it."""
        if self.lacks and (key := game.lists.find_type(self.lacks, roster.faction)):
            entry = retyped(entry, key, game, roster.faction, led=True)
        traits = (self.lacks,) if self.lacks and self.lacks not in entry.traits else ()
        return replace(entry, role=Role.HERO, traits=(*entry.traits, *traits))


def verdicts(position: Position) -> dict[str, Verdict]:
    """For each casualty, by his id."""
    if not position.started:
        return {}
    fallen = (fighter for fighter in position.battle().fighters.values() if fighter.is_casualty)
    answers = position.aftermath.rolls
    return {each.id: verdict_on(position, each, answers.get(each.id, {})) for each in fallen} | _marked(position)


def _marked(position: Position) -> dict[str, Verdict]:
    """For those whose fate the players have simply stated."""
    fates, entries = position.aftermath.fates, (entry for roster in position.rosters for entry in roster.fighters)
    return {
        entry.id: Verdict(entry, [Line(fate.capitalize())], fate == "dead")
        for entry in entries
        if (fate := fates.get(entry.id))
    }


def verdict_on(position: Position, fighter: Fighter, answers: Mapping[str, str]) -> Verdict:
    (entry,) = (entry for roster in position.rosters for entry in roster.fighters if entry.id == fighter.id)
    if fighter.status is Status.DEAD:
        return Verdict(entry, [Line("Dead", "Lost for good in the battle, with no roll.")], dead=True)
    if fighter.left_by:
        return Verdict(entry, [Line(fighter.state_words.capitalize(), "Was not taken out of action: no injury roll.")])
    feller = fighter.battle.fighters.get(position.names.fighter(position.felled_by.get(fighter.id, "")))
    return injury_roll(position.game, fighter, entry, feller, answers, position.aftermath.mark)


def injured(roster: Roster, found: Mapping[str, Verdict]) -> Roster:
    """With each casualty as his roll has left him. The dead are still listed."""
    return replace(roster, fighters=tuple(found[e.id].entry if e.id in found else e for e in roster.fighters))


def successions(position: Position) -> dict[str, Succession]:
    """By the warband's name. A casualty whose roll is not finished is still out of action."""
    found, heirs, names = verdicts(position), position.aftermath.heirs, position.names
    known = {key: State(Status.DEAD if each.dead else Status.STANDING) for key, each in found.items() if not each.asked}
    states = {**position.states, **known}
    return {
        roster.name: succession(
            position.game, injured(roster, found), position.rulings, states, names.fighter(heirs.get(roster.id, ""))
        )
        for roster in position.rosters
    }


def might_lead(position: Position, roster: Roster, fighter: Fighter) -> bool:
    """Whether the rules would let him, if he alone were left."""
    states = {entry.id: State(Status.STANDING if entry.id == fighter.id else Status.DEAD) for entry in roster.fighters}
    verdict = succession(position.game, roster, position.rulings, states)
    return fighter.name in (*verdict.heirs, *verdict.untyped)


def succession(
    game: Game,
    roster: Roster,
    rulings: Mapping[str, str | bool | int],
    states: Mapping[str, State],
    heir: str | None = None,
    rehired: str | None = None,
) -> Succession:
    """A chosen heir counts only while the rules leave him in the running. The others stay on offer."""
    battle = Position(game, (replace(roster, absent=()),), rulings, states=states).battle()
    table = RollingTable(Tape(), {(HEIR, roster.name): heir} if heir else {}, seeded(0))
    orders = Orders(rehired={roster.name: rehired} if rehired else {})
    try:
        facts = list(play(game.steps["succession"].rules(battle, orders), battle, table))
    except MissingStat as missing:
        return Succession(f"Who leads next depends on {missing.fighter}'s {game.lists.stats[missing.key].label}.")
    except BadInput as error:  # a correction has put the chosen heir out of the running, or the recruit may not lead
        return succession(game, roster, rulings, states) if heir else Succession(error.faults[0].problem)
    found = {finding.path[-1]: finding.value for fact in facts for finding in fact.findings}
    leader = found.get("leader")
    candidates = succession(game, roster, rulings, states).candidates if heir else tuple(found.get("candidates") or ())
    if roster.sketch and not leader and not candidates:
        return Succession(f"{roster.name} has lost its leader. Only a count of it was given.", lacks_heroes=True)
    words = " ".join(fact.text for fact in facts)
    if leader or candidates:
        return Succession(words, leader if isinstance(leader, str) else None, candidates)
    verdict = Succession(words, lacks=str(found.get("lacks", "")))
    left = (f.entry for f in battle.fighters.values() if not f.out and f.role in (Role.HERO, Role.HENCHMAN))
    untyped = (e.name for e in left if _of_no_known_type(e) and verdict.fitted(e, game, roster) != e)
    return replace(verdict, untyped=tuple(untyped))


def taken_over(game: Game, roster: Roster, key: str) -> Roster:
    """Led by the fighter of this id, if he is of the list's leader type and the rules put him above one who is not."""
    (recruit,) = (entry for entry in roster.fighters if entry.id == key)
    others = (leader for leader in roster.leaders if leader is not recruit)
    his, *theirs = (type_of(entry, game, roster.faction).role for entry in (recruit, *others))
    if his is not Role.LEADER or not theirs or Role.LEADER in theirs:
        return roster
    unranked = tuple(replace(entry, role=Role.HERO) if entry is recruit else entry for entry in roster.fighters)
    who = succession(game, replace(roster, fighters=unranked), {}, {}, None, recruit.name)
    return led_by(roster, key) if who.leader == recruit.name else roster


def _of_no_known_type(entry: Entry) -> bool:
    """The numbered fighters of a side that was only counted have a question of their own."""
    return not entry.profile and untagged(stem(entry.name)) != "Fighter"
