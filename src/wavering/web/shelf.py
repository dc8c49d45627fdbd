"""A shelved warband's pages."""

from itertools import pairwise

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from wavering.companion.actions.context import Overtaken, refuse
from wavering.companion.shelf.actions import ACTIONS
from wavering.companion.shelf.differences import differences
from wavering.companion.shelf.history import Version
from wavering.model.game_data import Stat
from wavering.model.words import slug
from wavering.rosters.export import to_csv
from wavering.store.records import Listing, now
from wavering.store.shelf import OnShelf
from wavering.store.warband_files import stamped
from wavering.web.club import club_of, shelf_of
from wavering.web.posted import posted, tap_of
from wavering.web.rendering import download, go_to, page

_AN_EVENING = 6 * 60 * 60  # seconds


def shelved_of(request: Request) -> OnShelf:
    return shelf_of(request).get(request.path_params["warband"])


def warband_page(request: Request, template: str, /, **context: object) -> Response:
    kept = shelved_of(request)
    game = kept.now.game
    shared = {"kept": kept, "here": f"/w/{kept.listing.id}", "roster": kept.now.roster, "game": game}
    return page(request, template, lists=game.lists, **shared, **context)


def _just_kept_from(request: Request) -> Listing | None:
    """Tonight's battle after which the warband was last kept. Its other side may want keeping too."""
    sources = [version.kept_from for version in shelved_of(request).history.events if version.kept_from]
    return next((b for b in shelf_of(request).battles_of(sources[-1:]) if b.played > now(_AN_EVENING)), None)


async def warband(request: Request) -> Response:
    shelf, kept = shelf_of(request), shelved_of(request)
    shelved, asked = kept.now, request.query_params.get("fighter")
    return warband_page(
        request,
        "warband",
        recalled=shelf.recalling(shelved).roster,
        heirs=shelved.heirs(),
        kept_from=_just_kept_from(request),
        owed_from=shelf.battles_of(kept.history.owed_from()),
        unkept=shelf.unkept_battle(kept),
        waiting=shelf.set_up_with(kept, now(_AN_EVENING)),
        carried=shelved.carried_over(),
        succession=shelved.succession() if shelved.vacant else None,
        entry=next((entry for entry in shelved.roster.fighters if entry.id == asked), None),
    )


async def versions(request: Request) -> Response:
    history = shelved_of(request).history
    rosters, lists = [state.roster for state in history.states], history.now.game.lists
    changes = [[], *(differences(old, new, lists) for old, new in pairwise(rosters))]
    return warband_page(request, "versions", versions=list(zip(history.events, changes, strict=True)))


async def change(request: Request) -> Response:
    form, old = await posted(request), shelved_of(request)
    tap, history = tap_of(form), old.history
    if history.events[-1].id == tap:
        return go_to("")
    if form.data.get("number") != history.number:
        raise Overtaken
    if form.text("do") == "undo" and history.before:
        undone = f"Undone: {history.events[history.before].title}"
        club_of(request).store.record(old.listing, Version(undone, restores=history.before, undoes=True, id=tap))
        return go_to("", f"{undone}.")
    if form.text("do") == "restore":
        number = form.number("version", Stat("a version", 1, history.number)) or history.number
        form.finish()
        club_of(request).store.record(old.listing, Version(f"Back to version {number}", restores=number, id=tap))
    elif action := ACTIONS.get(form.text("do")):
        new, title = action(old.now, form)
        form.finish()
        if old.now.roster.name != new.roster.name in shelf_of(request).names(but=old):
            refuse(f"There is a {new.roster.name} on your shelf already.", "Pick another name.")
        shelf_of(request).change(old, new, title, tap)
    else:
        raise HTTPException(400, "That action is unknown. Reload the page.")
    return go_to("")


async def export(request: Request) -> Response:
    kept = shelved_of(request)
    roster = kept.now.settled().roster
    if request.query_params.get("as") == "csv":
        return download(f"{slug(roster.name) or 'warband'}.csv", to_csv(roster), "text/csv")
    return download(f"{slug(roster.name) or 'warband'}.toml", stamped(roster, kept.stamp), "application/toml")


ROUTES = [
    Route("/w/{warband}", warband),
    Route("/w/{warband}/versions", versions),
    Route("/w/{warband}/do", change, methods=["POST"]),
    Route("/w/{warband}/export", export),
]
