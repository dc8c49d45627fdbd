"""A link from another phone. What it holds is shown first, and then taken in as any upload is.

Its pages are also found under a battle's path, where they serve that battle, and so are open to its guests.
"""

from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from wavering.catalogue import game_for, game_named
from wavering.companion.actions.context import Overtaken, refuse
from wavering.companion.record.position import Position
from wavering.companion.shelf.arrivals import Arrival
from wavering.model import words
from wavering.model.roster import Roster
from wavering.reading.form import Form
from wavering.situations.club_rules import ClubRules
from wavering.store import links
from wavering.store.incoming import Incoming
from wavering.store.records import Listing
from wavering.store.replay import replay
from wavering.store.restore import foreseen, restore
from wavering.store.store import usable
from wavering.web.arrivals import to_shelf
from wavering.web.battle import hand_to
from wavering.web.club import address_of, battle_of, club_of, member_of, rulesets_of, shelf_of
from wavering.web.posted import Handed, posted, tap_of
from wavering.web.rendering import go_to, page

_MOST_BATTLES = 3  # of those being set up, that are offered


class Place(NamedTuple):
    """A side of a battle that is being set up."""

    battle: Listing
    side: int
    roster: Roster  # what stands there now
    foes: list[str]

    @property
    def words(self) -> str:
        if self.roster.fighters:
            return f"in place of {self.roster.name}"
        return f"against {words.listing(self.foes)}" if self.foes else f"as side {self.side + 1} of the new battle"


def _table(request: Request) -> str:
    """The path of the battle that this request is under, if it is under one."""
    return f"/b/{request.path_params['battle']}" if "battle" in request.path_params else ""


async def pasted_link(request: Request, handed: Exception) -> Response:
    """Wherever a link was pasted, the player goes to see what it holds."""
    assert isinstance(handed, Handed)
    side = f"?side={handed.side}" if isinstance(handed.side, int) else ""
    return go_to(f"{_table(request)}{links.PATH}{handed.code}{side}")


async def paste(request: Request) -> Response:
    await posted(request)  # a link goes no further than this
    refuse("That is not a link from wavering.", "Copy the whole link on the other phone, and paste it here.")


def _setting_up(request: Request) -> list[tuple[Listing, Position]]:
    if _table(request):
        listing, match = battle_of(request)
        return [] if match.position.started else [(listing, match.position)]
    store = club_of(request).store
    latest = usable(store.listings("battle", member_of(request) or "")[:_MOST_BATTLES], store.match)
    return [(listing, match.position) for listing, match in latest if not match.position.started]


def _places(request: Request, roster: Roster) -> list[Place]:
    """In each battle: the side that it was pasted into, or else the first that is empty, or else any.

    Of places that read alike, it is that of the latest battle.
    """
    places, asked = [], request.query_params.get("side")
    for listing, position in _setting_up(request):
        if position.game.is_edition_of(game_for(roster)):
            foes = [there.name for there in position.rosters if there.fighters]
            sides = [Place(listing, side, there, foes) for side, there in enumerate(position.rosters)]
            meant = [place for place in sides if str(place.side) == asked]
            places += meant or [place for place in sides if not place.roster.fighters][:1] or sides
    return [next(each for each in places if each.words == said) for said in dict.fromkeys(p.words for p in places)]


async def preview(request: Request) -> Response:
    code, member = request.path_params["code"], member_of(request)
    shared = {"path": request.scope["path"], "table": _table(request)}
    shared["link"] = f"{address_of(request)}#{links.PATH}{code}"
    match parcel := links.unpacked(code):
        case Roster():
            twin, places = shelf_of(request).likeliest(Arrival(parcel, own=True)), _places(request, parcel)
            game = game_for(parcel)
            return page(request, "handing/warband", roster=parcel, game=game, twin=twin, places=places, **shared)
        case ClubRules():
            rulesets = rulesets_of(request)
            tables = [battle_of(request)[0]] if _table(request) else [listing for listing, _ in _setting_up(request)]
            found = {"same": rulesets.same_as(parcel), "namesake": rulesets.namesake(parcel)}
            battles = [listing for listing in tables if listing.game == parcel.game][:1]
            return page(request, "handing/rules", rules=parcel, battles=battles, **found, **shared)
        case Incoming(listing, events):
            would = foreseen(club_of(request).store, parcel, member) if member else None
            context = {"listing": listing, "game": game_named(listing.game), "match": replay(listing, events)}
            return page(request, "handing/battle", would=would, **context, **shared)


async def take(request: Request) -> Response:
    form, parcel, member = await posted(request), links.unpacked(request.path_params["code"]), member_of(request)
    battle = _battle_meant(request, form)
    match parcel:
        case Roster() if battle:
            return _field(request, battle, parcel, form)
        case Roster() if member:
            stamp = links.stamp_on(request.path_params["code"])
            return to_shelf(request, Arrival(parcel, own=True, exact=True, stamp=stamp), tap_of(form))
        case ClubRules() if battle:
            hand_to(request, battle, rulesets_of(request).keep(parcel).now if member else parcel, tap_of(form))
            return go_to(f"/b/{battle.id}/sides")
        case ClubRules() if member:
            kept = rulesets_of(request).keep(parcel, beside="beside" in form)
            return go_to(f"/r/{kept.listing.id}")
        case Incoming() if member:
            report = restore(club_of(request).store, [parcel], member)
            club_of(request).announce(key := report.outcomes[0][1].id)
            return go_to(f"/b/{key}", "\n".join(report.lines()))
    raise HTTPException(403, "Only a member of the club can keep things here.")


def _battle_meant(request: Request, form: Form) -> Listing | None:
    """A battle's id is all that anyone needs to play in it."""
    if "battle" not in form:
        return None
    listing = club_of(request).store.listing(form.text("battle"))
    if listing is None or listing.kind != "battle" or listing.deleted:
        raise HTTPException(404, "That battle is no longer here.")
    return listing


def _field(request: Request, battle: Listing, roster: Roster, form: Form) -> Response:
    match, tap = club_of(request).store.match(battle), tap_of(form)
    if all(event.id != tap for event in match.events):
        sides = [(there.id, len(there.fighters)) for there in match.position.rosters]
        if (seen := (form.text("replacing"), form.data.get("models"))) not in sides:
            raise Overtaken
        hand_to(request, battle, roster, tap, side=sides.index(seen))
    return go_to(f"/b/{battle.id}")


ROUTES = [
    Route("/take", paste, methods=["POST"]),
    *(Route(f"{under}{links.PATH}{{code:path}}", preview) for under in ("", "/b/{battle}")),
    *(Route(f"{under}{links.PATH}{{code:path}}", take, methods=["POST"]) for under in ("", "/b/{battle}")),
]
