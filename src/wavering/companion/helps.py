"""One-use help with a test that a player must choose to take, such as a wyrd die."""

from typing import NamedTuple

from wavering.companion.record.position import Position
from wavering.companion.walk.questions import Row
from wavering.engine.influences import that
from wavering.kit.turn import When
from wavering.model.battle import Fighter
from wavering.model.effects import Does


class Help(NamedTuple):
    words: str
    bearer: Fighter
    condition: str  # marking him with it takes the help


def helps(position: Position, rows: list[Row]) -> list[Help]:
    """For the tests that are known to be due. What must be declared as a turn opens is offered only then."""
    clock, labels = position.clock, position.game.guide.spending
    opening = not clock.detour and any(p.key == clock.phase and p.when is When.START for p in position.game.turn.walked)
    found: dict[tuple[str, str], Help] = {}
    for test in (row.test for row in rows if row.test and row.certain):
        for kept in that(Does.RESERVE, test.influences):
            gives, bearer = kept.effect.gives, kept.source
            at_opening = bearer.lists.conditions[gives].becomes
            if not bearer.has(gives) and (opening or not at_opening):
                words = labels.get(gives, f"Use {kept.effect.words}")
                found[bearer.id, gives] = Help(words, bearer, at_opening or gives)
    return list(found.values())
