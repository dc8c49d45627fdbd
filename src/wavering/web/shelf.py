"""The shelf of warbands that are kept between battles."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from wavering.companion.entries import given_roster
from wavering.companion.reimport import updated
from wavering.companion.shelf import Kept, after_battle
from wavering.companion.tending import TENDING, heirs
from wavering.core.lists import Stat
from wavering.core.words import slug
from wavering.rosters.export import to_csv, to_toml
from wavering.store.database import Stale
from wavering.web.club import battle_of, member_of, shelf_of
from wavering.web.posted import posted
from wavering.web.rendering import download, go_to, page


async def shelve(request: Request) -> Response:
    form, shelf = await posted(request), shelf_of(request)
    roster = given_roster(form, form.text("game") or None)
    old = shelf.same_as(roster)
    return go_to(f"/w/{shelf.replace(old, updated(old.kept, roster)) if old else shelf.add(Kept.of(roster))}")


async def keep(request: Request) -> Response:
    form, shelf = await posted(request), shelf_of(request)
    position = battle_of(request)[1].position
    side = form.number("side", Stat("a side", 0, len(position.rosters) - 1))
    if side is None or not position.over or not member_of(request):
        raise HTTPException(403, "A member of the club may keep a warband once its battle is over.")
    old = shelf.same_as(position.rosters[side])
    kept = after_battle(position, side, old.kept if old else None)
    return go_to(f"/w/{shelf.replace(old, kept) if old else shelf.add(kept)}")


async def warband(request: Request) -> Response:
    shelved = shelf_of(request).get(request.path_params["warband"])
    kept, asked = shelved.kept, request.query_params.get("fighter")
    return page(
        request,
        "warband",
        shelved=shelved,
        here=f"/w/{shelved.id}",
        roster=kept.roster,
        game=kept.game,
        lists=kept.game.lists,
        heirs=heirs(kept),
        succession=kept.succession() if kept.fallen and not kept.roster.leaders else None,
        entry=next((entry for entry in kept.roster.fighters if entry.name == asked), None),
    )


async def tend(request: Request) -> Response:
    form, shelf = await posted(request), shelf_of(request)
    old = shelf.get(request.path_params["warband"])
    if form.data.get("number") != old.number:
        raise Stale
    if form.text("do") == "delete":
        shelf.delete(old)
        return go_to("/")
    if (action := TENDING.get(form.text("do"))) is None:
        raise HTTPException(400, "That action is unknown. Reload the page.")
    kept = action(old.kept, form)
    form.finish()
    shelf.replace(old, kept)
    return go_to("")


async def export(request: Request) -> Response:
    roster = shelf_of(request).get(request.path_params["warband"]).kept.settled().roster
    if request.query_params.get("as") == "csv":
        return download(f"{slug(roster.name)}.csv", to_csv(roster), "text/csv")
    return download(f"{slug(roster.name)}.toml", to_toml(roster), "application/toml")


ROUTES = [
    Route("/shelve", shelve, methods=["POST"]),
    Route("/b/{battle}/keep", keep, methods=["POST"]),
    Route("/w/{warband}", warband),
    Route("/w/{warband}/do", tend, methods=["POST"]),
    Route("/w/{warband}/export", export),
]
