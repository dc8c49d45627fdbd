"""Who leads each warband once the battle is over."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from wavering.companion.position import Position
from wavering.core.battle import MissingStat, State, Status
from wavering.core.endings import HEIR
from wavering.core.faults import BadInput
from wavering.core.game import Game
from wavering.core.orders import Orders
from wavering.core.rolling import RollingTable, seeded
from wavering.core.roster import Roster
from wavering.core.table import play
from wavering.core.tape import Tape


@dataclass(frozen=True)
class Succession:
    words: str
    leader: str | None = None
    candidates: tuple[str, ...] = ()


def successions(position: Position) -> dict[str, Succession]:
    """By warband. A casualty whose fate nobody has marked is still out of action."""
    marked = {
        n: State(Status.DEAD if fate == "dead" else Status.STANDING) for n, fate in position.aftermath.fates.items()
    }
    states, heirs = {**position.states, **marked}, position.aftermath.heirs
    return {
        roster.name: succession(position.game, roster, position.rulings, states, heirs.get(roster.name))
        for roster in position.rosters
    }


def succession(
    game: Game,
    roster: Roster,
    rulings: Mapping[str, str | bool],
    states: Mapping[str, State],
    heir: str | None = None,
    rehired: str | None = None,
) -> Succession:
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
    leader, candidates = found.get("leader"), found.get("candidates") or ()
    return Succession(
        " ".join(fact.text for fact in facts), leader if isinstance(leader, str) else None, tuple(candidates)
    )
