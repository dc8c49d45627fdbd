"""The page that hands something to another phone: as a QR code if it fits one, as a link, or as a file."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from wavering.companion.shelf.homecoming import as_played
from wavering.companion.shelf.warband import Stamp
from wavering.model.words import slug
from wavering.store import links
from wavering.store.warband_files import stamped
from wavering.web.club import address_of, battle_of, club_of, rulesets_of, shelf_of
from wavering.web.codes import qr_code
from wavering.web.rendering import download, page

_FITS_ANY_CHAT = 2000  # characters


def _giving(request: Request, name: str, code: str | None, back: str, file: str, kind: str) -> Response:
    club, start = club_of(request), f"{address_of(request)}#{links.PATH}"
    link, reachable = code and start + code, bool(club.lan) or not club.served
    return page(
        request,
        "handing/give",
        name=name,
        link=link,
        long=len(link or "") > _FITS_ANY_CHAT,
        reachable=reachable,
        qr=qr_code(start, code) if code and reachable else None,
        back=back,
        file=file,
        kind=kind,
    )


async def warband(request: Request) -> Response:
    kept = shelf_of(request).get(request.path_params["warband"])
    roster, here = kept.now.settled().roster, f"/w/{kept.listing.id}"
    return _giving(request, roster.name, links.of_warband(roster, kept.stamp), here, f"{here}/export", kind="warband")


async def side(request: Request) -> Response:
    (listing, match), key = battle_of(request), request.path_params["side"]
    if not any(roster.id == key and roster.fighters for roster in match.position.rosters):
        raise HTTPException(404, "That warband is no longer in this battle.")
    roster = as_played(match.position, key)
    stamp = Stamp(f"{match.events[0].id} {key}", len(match.events), listing.played)
    if "file" in request.query_params:
        return download(f"{slug(roster.name) or 'warband'}.toml", stamped(roster, stamp), "application/toml")
    back, file = f"/b/{listing.id}{'' if match.position.over else '/share'}", f"{request.scope['path']}?file=1"
    return _giving(request, roster.name, links.of_warband(roster, stamp), back, file, kind="warband")


async def rules(request: Request) -> Response:
    kept = rulesets_of(request).get(request.path_params["record"])
    here = f"/r/{kept.listing.id}"
    return _giving(request, kept.now.name, links.of_rules(kept.now), here, f"{here}/export", kind="rules")


async def battle(request: Request) -> Response:
    listing = battle_of(request)[0]
    code, here = links.of_battle(club_of(request).store, listing), f"/b/{listing.id}"
    return _giving(request, listing.title, code, here, f"{here}/export", kind="battle")


ROUTES = [
    Route("/w/{warband}/give", warband),
    Route("/r/{record}/give", rules),
    Route("/b/{battle}/give", battle),
    Route("/b/{battle}/give/{side}", side),
]
