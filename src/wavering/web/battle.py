"""A battle's pages, and the one endpoint through which it changes."""

from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from wavering.companion import board
from wavering.companion.actions import ACTIONS
from wavering.companion.actions.context import Context
from wavering.companion.actions.mustering import MOST_SIDES
from wavering.companion.aftermath import successions
from wavering.companion.people import Question
from wavering.companion.sheet import sections
from wavering.companion.shelf import possible_leaders
from wavering.companion.walk import HeroesUnknown, open_question
from wavering.core.battle import MissingStat
from wavering.core.club import DURATIONS, KINDS
from wavering.core.words import slug
from wavering.rosters import example_rosters
from wavering.store import transfer
from wavering.store.database import Stale
from wavering.web.club import battle_of, club_of, shelf_of
from wavering.web.posted import posted
from wavering.web.rendering import download, go_to, page

_LOG_PAGE = 100
_LONG_POLL = 10


def battle_page(request: Request, template: str, /, **context: Any) -> Response:
    listing, match = battle_of(request)
    position = match.position
    shared = {"listing": listing, "here": f"/b/{listing.id}", "match": match, "position": position, "game": match.game}
    lists = match.game.lists.under(match.game.options(**position.rulings))
    return page(request, template, lists=lists, **shared, **context)


async def main(request: Request) -> Response:
    listing, match = battle_of(request)
    position = match.position
    if not position.started:
        return await sides(request)
    if position.over:
        return _result(request)
    stop = open_question(position, match.seed(listing.id)) if position.clock.asking else None
    return battle_page(
        request,
        "board",
        panels=board.panels(position),
        news=board.news(match),
        next_step=None if position.clock.asking else board.next_step(position),
        rows=stop.rows if isinstance(stop, Question) else [],
        missing=stop if isinstance(stop, MissingStat) else None,
        heroless=stop.side if isinstance(stop, HeroesUnknown) else None,
    )


def _result(request: Request) -> Response:
    match, shelf = battle_of(request)[1], shelf_of(request)
    position = match.position
    return battle_page(
        request,
        "result",
        battle=position.battle(),
        successions=successions(position),
        ending=board.ending(match),
        overwrites=[r.name for r in position.rosters if (old := shelf.same_as(r)) and old.kept.differs_from(r)],
    )


async def act(request: Request) -> Response:
    form = await posted(request)
    # Nothing below awaits, so no other action can come between the check and the save.
    (listing, match), club = battle_of(request), club_of(request)
    action = ACTIONS.get(form.text("do"))
    if action is None:
        raise HTTPException(400, "That action is unknown. Reload the page.")
    if form.data.get("number") != match.number:
        raise Stale
    event = action(Context(match, form, lambda key: shelf_of(request).get(key).kept, match.seed(listing.id)))
    form.finish()
    club.battles.record(listing, match, match.number, event)
    club.announce(listing.id)
    return go_to("")


async def wait(request: Request) -> Response:
    """Answers with the state number once it differs from the page's, or after a while regardless."""
    listing, match = battle_of(request)
    if request.query_params.get("number") == str(match.number):
        await club_of(request).change_in(listing.id, _LONG_POLL)
    return PlainTextResponse(str(battle_of(request)[1].number), headers={"Cache-Control": "no-store"})


async def sides(request: Request) -> Response:
    position = battle_of(request)[1].position
    return battle_page(
        request,
        "sides",
        examples=example_rosters(position.game.name),
        shelf=[shelved for shelved in shelf_of(request).all() if shelved.kept.suits(position.game)],
        candidates=[possible_leaders(position.game, roster) for roster in position.rosters],
        kinds=KINDS,
        durations=DURATIONS,
        most_sides=MOST_SIDES,
    )


async def fighter(request: Request) -> Response:
    name, position = request.query_params.get("name"), battle_of(request)[1].position
    entry = next((entry for roster in position.rosters for entry in roster.fighters if entry.name == name), None)
    if entry is None:
        return await main(request)
    return battle_page(request, "fighter", entry=entry, fighter=position.battle().fighters.get(entry.name))


async def log(request: Request) -> Response:
    match, asked = battle_of(request)[1], request.query_params.get("before", "")
    end = min(int(asked), match.number) if asked.isdecimal() and len(asked) < 9 else match.number
    start = max(0, end - _LOG_PAGE)
    return battle_page(request, "log", events=match.events[start:end][::-1], older=start)


async def sheet(request: Request) -> Response:
    return battle_page(request, "sheet", sections=sections(battle_of(request)[1].position))


async def share(request: Request) -> Response:
    code = link = None
    if lan := club_of(request).lan:
        import segno

        link = f"{lan}/b/{battle_of(request)[0].id}"
        code = segno.make(link).svg_inline(omitsize=True, light="#fff", title="QR code of this battle's link")
    return battle_page(request, "share", link=link, code=code)


async def export(request: Request) -> Response:
    listing, _ = battle_of(request)
    content = transfer.export([(listing.game, club_of(request).battles.database.events(listing.id))])
    return download(f"{slug(listing.title)}.wavering.json", content)


ROUTES = [
    Route("/b/{battle}", main),
    Route("/b/{battle}/do", act, methods=["POST"]),
    *(Route(f"/b/{{battle}}/{view.__name__}", view) for view in (wait, sides, fighter, log, sheet, share, export)),
]
