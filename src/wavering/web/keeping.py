"""Keeping things safe: backups, the bin, what is damaged, and members' links to their shelves."""

import asyncio
from collections.abc import Iterable
from datetime import date
from typing import TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from wavering.store import backup, incoming
from wavering.store.records import CALLED, HOST, KINDS, Listing
from wavering.store.restore import named_apart, restore
from wavering.store.store import Store
from wavering.web.club import club_of, member_of
from wavering.web.codes import qr_code
from wavering.web.posted import body_of, posted
from wavering.web.rendering import download, go_to, page

T = TypeVar("T")
_BREATH = 0.002  # seconds in which other tables' taps are answered


async def _taking_turns(parts: Iterable[T], served: bool) -> list[T]:
    done = []
    for part in parts:
        done.append(part)
        if served:
            await asyncio.sleep(_BREATH)
    return done


async def save_backup(request: Request) -> Response:
    club = club_of(request)
    parts = await _taking_turns(backup.everything(club.store, member_of(request) or ""), club.served)
    return download(f"wavering-backup-{date.today()}.json", "".join(parts))


async def import_(request: Request) -> Response:
    club = club_of(request)
    content = await body_of(request, incoming.MOST_BYTES)
    unchecked = await asyncio.to_thread(incoming.read, content) if club.served else incoming.read(content)
    report = restore(club.store, await _taking_turns(unchecked, club.served), member_of(request) or "")
    for _, listing in report.outcomes:
        club.announce(listing.id)
    match [listing for _, listing in report.outcomes]:
        case [Listing(id=key, kind="battle", damaged=False, deleted=False)]:
            return go_to(f"/b/{key}", "\n".join(report.lines()))
        case _:
            return go_to("/", "\n".join(report.lines()))


def path_of(listing: Listing) -> str:
    return f"/{listing.kind[0]}/{listing.id}"


def _bring_back(store: Store, listing: Listing) -> str:
    """Another may have taken its name meanwhile. Returns what to say of that."""
    store.save(listing._replace(deleted=False))
    if listing.deleted and (name := named_apart(store, listing)) != listing.title:
        return f"You have another called {listing.title}, so this one is back as {name}."
    return ""


async def tend(request: Request) -> Response:
    """All of this works on a record that is damaged."""
    form, store = await posted(request), club_of(request).store
    listing = store.listing(request.path_params["record"])
    if listing is None:
        return go_to("/")
    if member_of(request) not in (HOST, listing.owner):
        raise HTTPException(403, f"Only whoever made a {CALLED[listing.kind][0]} may do that to it.")
    said = ""
    match form.text("do"):
        case "delete":
            store.save(listing._replace(deleted=True))
        case "bring_back":
            said = _bring_back(store, listing)
        case "forget" if listing.deleted:
            store.forget(listing.id)
        case "salvage" if listing.damaged and not listing.deleted:
            words = "This is all of it that could be read. Check it against what you remember."
            return go_to(path_of(store.salvage(listing)), words)
    club_of(request).announce(listing.id)
    return go_to("/", said)


async def members(request: Request) -> Response:
    club = club_of(request)
    if member_of(request) != HOST or not club.served:
        raise HTTPException(403, "Only the host may see the members' shelves.")
    from wavering.web.passes import Passes  # only a laptop has its library

    owned: dict[str, list[Listing]] = {}
    for listing in (each for kind in KINDS for each in club.store.listings(kind, None)):
        if listing.owner != HOST:
            owned.setdefault(listing.owner, []).append(listing)
    passes = Passes(club.store.database)
    links = {owner: f"{club.lan}/member/{passes.of(owner)}" for owner in owned} if club.lan else {}
    return page(request, "members", owned=owned, links=links, qr_code=qr_code)


ROUTES = [
    Route("/backup", save_backup),
    Route("/import", import_, methods=["POST"]),
    Route("/r/{record}", tend, methods=["POST"]),
    Route("/members", members),
]
