"""The page of one attack: its numbers, its toggles and its result. It asks for the odds as a calculation."""

from itertools import groupby

from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from wavering.companion.attacks import Declaration, Declared, alike_as_one
from wavering.companion.lacking import needed_by
from wavering.companion.views.cards import mates
from wavering.model.battle import MissingStat
from wavering.web.battle import battle_page, main
from wavering.web.club import battle_of, club_of


def declaration(asked: QueryParams) -> Declaration:
    """The form sends the toggles that are on as `so`, and those that were on without a tap as `held`."""
    so, held = set(asked.getlist("so")), set(asked.getlist("held"))
    return Declaration(
        asked.get("by", ""), asked.get("on", ""), asked.get("with", ""), sorted(so - held), sorted(held - so)
    )


async def attack(request: Request) -> Response:
    position, said = battle_of(request)[1].position, declaration(request.query_params)
    if not position.started or position.over:
        return await main(request)
    if said.by and (club := club_of(request)).served:
        club.calculators.warm_up(position.game.name)
    battle = position.battle()
    by = next((f for warband in battle.warbands for f in warband.on_table if f.id == said.by), None)
    choices = position.game.attacking.targets(by) if by else [f for side in battle.warbands for f in side.on_table]
    if not by or all(each.id != said.on for each in choices):
        sides = {warband: list(some) for warband, some in groupby(choices, lambda fighter: fighter.warband)}
        return battle_page(request, "attack/pick", battle=battle, by=by, sides=sides, group=mates(by) if by else [])
    try:
        it = Declared(position, said)
        shown = {"numbers": it.numbers, "lines": alike_as_one(it.numbers.lines), "toggles": it.toggles, "left": it.left}
    except MissingStat:
        missing = needed_by(lambda supposed: Declared(supposed, said).rehearse(), position)
        return battle_page(request, "attack/missing", missing=missing)
    return battle_page(request, "attack", it=it, **shown)


ROUTES = [Route("/b/{battle}/attack", attack)]
