"""The front page: starting and listing battles."""

import hmac
from collections.abc import Sequence
from dataclasses import replace

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from wavering import catalogue
from wavering.companion.actions.context import Overtaken
from wavering.companion.actions.mustering import empty_sides
from wavering.companion.record.events import Event
from wavering.companion.rematch import rematch
from wavering.kit.game import Game
from wavering.store.database import unguessable
from wavering.store.records import HOST, Listing
from wavering.web.club import battle_of, club_of, member_of, rulesets_of, shelf_of
from wavering.web.posted import posted, tap_of
from wavering.web.rendering import go_to, page


async def home(request: Request) -> Response:
    store, member = club_of(request).store, member_of(request) or ""
    listings = [*store.listings("battle", None if member == HOST else member), *store.listings("warband", member)]
    listings += store.listings("ruleset", member)
    return page(
        request,
        "home",
        titles=catalogue.TITLES,
        older=catalogue.SUPERSEDED,
        listings=listings,
        tallies=shelf_of(request).tallies(listings),
        rulesets=rulesets_of(request).all(),
        host=member == HOST,
    )


def _begun(request: Request, tap: str, game: Game, events: Sequence[Event]) -> Response:
    store, member = club_of(request).store, member_of(request) or ""
    # The same tap, sent again, comes to the same battle.
    key = hmac.new(store.database.secret("battles").encode(), f"{member} {tap}".encode(), "sha256").hexdigest()[:24]
    if not store.listing(key):
        new = Listing(key, "battle", member, game.name, seed=unguessable())
        with store.database.writing():
            for event in (replace(events[0], id=tap), *events[1:]):
                store.record(store.listing(key) or new, event)
    return go_to(f"/b/{key}")


async def new(request: Request) -> Response:
    form = await posted(request)
    game = catalogue.game_named(form.text("game"))
    return _begun(request, tap_of(form), game, [empty_sides(game)])


async def again(request: Request) -> Response:
    form, (listing, match), shelf = await posted(request), battle_of(request), shelf_of(request)
    if not member_of(request):
        raise HTTPException(403, "Only a member of the club can start a battle.")
    if not match.position.over:
        raise Overtaken
    homes = {roster.id: shelf.home_of(listing.seed, match, roster.id) for roster in match.position.rosters}
    shelved = {side: (home.listing.id, home.now.fielded(match.game)) for side, home in homes.items() if home}
    with catalogue.playing(match.game):
        events = rematch(match.position, listing.id, shelved)
    return _begun(request, tap_of(form), match.game, events)


ROUTES = [Route("/", home), Route("/new", new, methods=["POST"]), Route("/b/{battle}/again", again, methods=["POST"])]
