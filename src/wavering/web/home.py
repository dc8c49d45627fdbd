"""The front page: starting, listing, importing and deleting battles, and looking up rules."""

from datetime import date

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from wavering import games
from wavering.companion.actions.mustering import empty_sides
from wavering.companion.entries import uploaded
from wavering.companion.match import Match
from wavering.store import transfer
from wavering.store.database import Listing
from wavering.web.club import HOST, battle_of, club_of, member_of, shelf_of
from wavering.web.posted import posted
from wavering.web.rendering import download, go_to, page


def visible(request: Request) -> list[Listing]:
    member = member_of(request)
    return club_of(request).battles.database.listings(None if member == HOST else member or "")


async def home(request: Request) -> Response:
    return page(request, "home", titles=games.TITLES, listings=visible(request), shelf=shelf_of(request).all())


async def new(request: Request) -> Response:
    game = games.game_named((await posted(request)).text("game"))
    listing = club_of(request).battles.create(member_of(request) or "", Match(game, [empty_sides(game)]))
    return go_to(f"/b/{listing.id}")


async def import_(request: Request) -> Response:
    form = await posted(request, transfer.MOST_BYTES)
    matches, warbands = transfer.read(uploaded(form.text("file", 2 * transfer.MOST_BYTES)))
    for kept in warbands:
        shelf_of(request).add(kept)
    made = [club_of(request).battles.create(member_of(request) or "", match) for match in reversed(matches)]
    return go_to(f"/b/{made[0].id}" if len(made) == 1 and not warbands else "/")


async def backup(request: Request) -> Response:
    database = club_of(request).battles.database
    battles = ((listing.game, database.events(listing.id)) for listing in visible(request))
    content = transfer.export(battles, [shelved.kept for shelved in shelf_of(request).all()])
    return download(f"wavering-backup-{date.today()}.json", content)


async def delete(request: Request) -> Response:
    await posted(request)
    listing, _ = battle_of(request)
    if member_of(request) not in (HOST, listing.owner):
        raise HTTPException(403, "Only whoever started a battle may delete it.")
    club_of(request).battles.database.delete(listing.id)
    club_of(request).announce(listing.id)
    return go_to("/")


async def rules(request: Request) -> Response:
    game = games.game_named(request.query_params.get("game", games.NAMES[0]))
    words = request.query_params.get("words", "")[:100]
    return page(request, "rules", titles=games.TITLES, game=game, words=words, clauses=game.rulebook.search(words))


ROUTES = [
    Route("/", home),
    Route("/new", new, methods=["POST"]),
    Route("/import", import_, methods=["POST"]),
    Route("/backup", backup),
    Route("/rules", rules),
    Route("/b/{battle}/delete", delete, methods=["POST"]),
]
