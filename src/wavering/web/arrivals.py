"""Rosters on their way to the shelf. One that may be a warband already there waits until the player has seen why."""

from dataclasses import replace

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from wavering.catalogue import game_named
from wavering.companion.actions.context import Overtaken
from wavering.companion.entries import given_roster, unused
from wavering.companion.record.match import Match
from wavering.companion.shelf.arrivals import Arrival, Outcome, from_battle, is_its_own, outcome, returning
from wavering.companion.shelf.history import KeptFrom
from wavering.companion.shelf.homecoming import check_fates
from wavering.model import words
from wavering.model.game_data import Stat
from wavering.model.roster import Roster, check_size
from wavering.reading.form import Form
from wavering.rosters.reader import is_our_toml, is_ours
from wavering.rosters.which_game import WhichEdition
from wavering.store.shelf import OnShelf
from wavering.store.warband_files import stamp_in
from wavering.web.battle import perform
from wavering.web.club import battle_of, club_of, member_of, rulesets_of, shelf_of
from wavering.web.posted import posted, tap_of
from wavering.web.rendering import go_to, page
from wavering.web.shelf import shelved_of, warband_page


def _from_file(request: Request, form: Form, game: str | None) -> Arrival:
    content = given_roster(form)
    roster = rulesets_of(request).read_roster(content, game, form.text("which"))
    exact = bool(roster.id) and is_our_toml(content)
    return Arrival(roster, is_ours(content), exact=exact, stamp=stamp_in(content) if exact else None)


def _made_safe(arrival: Arrival) -> Arrival:
    return replace(arrival, given=game_named(arrival.given.game).made_safe(arrival.given))


def _title(arrival: Arrival) -> str:
    return f"Kept after {arrival.battle_title}" if arrival.kept_from else "Taken in from a file"


def _alone(request: Request, arrival: Arrival, tap: str) -> Response:
    shelf = shelf_of(request)
    if done := shelf.with_event(tap):
        return go_to(f"/w/{done.listing.id}")
    shelved = shelf.alone(arrival)
    return go_to(f"/w/{shelf.add(shelved, _title(arrival), tap, arrival.kept_from)}")


def _meeting(request: Request, old: OnShelf, arrival: Arrival, tap: str) -> Response:
    """It goes straight in only if it surely is that warband, and changes nothing that the player has not seen."""
    would = shelf_of(request).fitting(old, outcome(old.history, arrival))
    if old.history.events[-1].id == tap:
        return go_to(f"/w/{old.listing.id}")
    if not (would.changes or would.unsure or would.stranger):
        return _taken_in(request, old, arrival, would, tap)
    return go_to(f"/w/{old.listing.id}/arrival/{shelf_of(request).hold(arrival)}")


def _taken_in(request: Request, old: OnShelf, arrival: Arrival, would: Outcome, tap: str) -> Response:
    would = shelf_of(request).fitting(old, would)
    result, older = would.result, not would.changes and arrival.is_older_than(old.history)
    check_size(len(result.roster.fighters))
    if result != old.now or (arrival.kept_from and arrival.earlier != arrival.latest):
        shelf_of(request).change(old, result, _title(arrival), tap, would.kept_from)
    if arrival.battle and (listing := club_of(request).store.listing(arrival.battle)) and not listing.deleted:
        match = club_of(request).store.match(listing)
        sides = [roster.id for roster in match.position.rosters]
        if arrival.latest.id in sides and not match.position.started:
            fields = {"do": "from_shelf", "side": sides.index(arrival.latest.id), "warband": old.listing.id}
            perform(request, listing, match, Form(fields), match.number)
        return go_to(f"/b/{listing.id}")
    return go_to(f"/w/{old.listing.id}", "" if would.changes else _nothing_new(arrival, would, older))


def _nothing_new(arrival: Arrival, would: Outcome, older: bool) -> str:
    name = would.result.roster.name
    if older:
        said = f"That roster is older than your shelf's copy of {name}, so nothing has been changed."
    else:
        said = f"That {'battle' if arrival.kept_from else 'roster'} brings nothing new to {name}."
    return said + (f" Left off, as dead or dismissed here: {words.listing(would.left_off)}." if would.left_off else "")


def to_shelf(request: Request, arrival: Arrival, tap: str) -> Response:
    old = shelf_of(request).likeliest(arrival)
    return _meeting(request, old, arrival, tap) if old else _alone(request, arrival, tap)


async def shelve(request: Request) -> Response:
    form = await posted(request)
    try:
        return to_shelf(request, _made_safe(_from_file(request, form, form.text("game") or None)), tap_of(form))
    except WhichEdition as doubt:
        readings = [_from_file(request, form, game) for game in doubt.editions]
        return go_to(f"/shelve/{'.'.join(map(shelf_of(request).hold, readings))}")


async def which_edition(request: Request) -> Response:
    """The file waits, as each edition would read it."""
    rosters = {key: shelf_of(request).held(key).given for key in request.path_params["readings"].split(".")}
    readings = [(key, roster, game_named(roster.game)) for key, roster in rosters.items()]
    return page(request, "edition", path=request.scope["path"], readings=readings)


async def choose_edition(request: Request) -> Response:
    form, shelf = await posted(request), shelf_of(request)
    if done := shelf.with_event(tap := tap_of(form)):
        return go_to(f"/w/{done.listing.id}")
    response = (
        to_shelf(request, _made_safe(shelf.held(chosen)), tap) if (chosen := form.text("reading")) else go_to("/")
    )
    for key in request.path_params["readings"].split("."):
        shelf.release(key)
    return response


async def newer(request: Request) -> Response:
    form, old = await posted(request), shelved_of(request)
    return _meeting(request, old, _made_safe(_from_file(request, form, old.now.roster.game)), tap_of(form))


async def carry_over(request: Request) -> Response:
    """The warband in the newest edition joins the shelf. The old one stays, with its versions."""
    tap, old, shelf = tap_of(await posted(request)), shelved_of(request), shelf_of(request)
    if done := shelf.with_event(tap):
        return go_to(f"/w/{done.listing.id}")
    if not (carried := old.now.carried_over()):
        raise HTTPException(400, "This warband is in the newest edition already.")
    taken = [each.now.roster.name for each in shelf.all() if each.now.suits(carried.game)]
    carried = replace(carried, roster=replace(carried.roster, name=unused(carried.roster.name, taken)))
    return go_to(f"/w/{shelf.add(carried, f'Carried over from {old.now.game.title}', tap)}")


def _side(request: Request, form: Form, match: Match) -> tuple[int, Roster]:
    side = form.number("side", Stat("a side", 0, len(match.position.rosters) - 1))
    if side is None or not member_of(request):
        raise HTTPException(403, "Only a member of the club has a shelf.")
    return side, match.position.rosters[side]


async def use_shelved(request: Request) -> Response:
    """At set-up: field the shelved warband that this side's file is a version of."""
    form, (listing, match) = await posted(request), battle_of(request)
    _, roster = _side(request, form, match)
    if match.position.started or not (twin := shelf_of(request).twin_of(match.position, roster)):
        return go_to("")
    arrival = replace(from_battle(match.position, roster.id), battle=listing.id)
    return _meeting(request, twin.kept, arrival, tap_of(form))


async def keep(request: Request) -> Response:
    form, (listing, match), shelf = await posted(request), battle_of(request), shelf_of(request)
    (side, roster), position, tap = _side(request, form, match), match.position, tap_of(form)
    if not position.over:
        raise HTTPException(403, "A warband can be kept once its battle is over.")
    check_fates(position, side)
    source = KeptFrom(f"{listing.seed} {roster.id}", match.events[-1].id, table=listing.id)
    arrival = replace(from_battle(position, roster.id), kept_from=source, battle_title=listing.title)
    if last := shelf.keeping_of(listing.seed, match, roster.id):
        arrival = replace(arrival, earlier=last.roster)
        would = returning(last.home.now, arrival, last.roster, last.source.known_as)
        return _taken_in(request, last.home, arrival, would, tap)
    homes = sorted(shelf.all(), key=lambda each: each.listing.id != position.sources[roster.id].shelf)
    for old in homes:
        if is_its_own(old.now, arrival):
            return _taken_in(request, old, arrival, returning(old.now, arrival, arrival.given, {}), tap)
    # In a mirror match, the warband that the opponent came from or went to is not this one.
    others = [other.id for other in position.rosters if other is not roster]
    opponents = [position.sources[other].shelf for other in others]
    opponents += [
        old.listing.id for old in homes for other in others if old.history.last_kept(f"{listing.seed} {other}")
    ]
    twin = shelf.likeliest(arrival, but=opponents)
    return _meeting(request, twin, arrival, tap) if twin else _alone(request, arrival, tap)


def _answers(fields: dict[str, object]) -> dict[int, str]:
    rows = ((key.removeprefix("row-"), str(value)) for key, value in fields.items() if key.startswith("row-"))
    return {int(row): value for row, value in rows if row.isdecimal() and len(row) < 5}


async def preview(request: Request) -> Response:
    old, arrival = shelved_of(request), shelf_of(request).held(request.path_params["arrival"])
    answers = _answers(dict(request.query_params))
    return warband_page(
        request,
        "arrival",
        arrival=arrival,
        older=arrival.is_older_than(old.history),
        path=request.scope["path"],
        would=shelf_of(request).fitting(old, outcome(old.history, arrival, answers)),
        outright=shelf_of(request).fitting(old, outcome(old.history, arrival, answers, outright=True)),
    )


async def decide(request: Request) -> Response:
    form, old, shelf = await posted(request), shelved_of(request), shelf_of(request)
    key, tap, choice = request.path_params["arrival"], tap_of(form), form.text("do")
    if done := shelf.with_event(tap):
        return go_to(f"/w/{done.listing.id}")
    arrival = shelf.held(key)
    if choice in ("merge", "outright"):
        if form.data.get("number") != old.history.number:
            raise Overtaken
        would = outcome(old.history, arrival, _answers(form.form("answers").data), outright=choice == "outright")
        response = _taken_in(request, old, arrival, would, tap)
    elif choice == "alone":
        response = _alone(request, arrival, tap)
    else:
        response = go_to(f"/b/{arrival.battle}" if arrival.battle else f"/w/{old.listing.id}")
    shelf.release(key)
    return response


ROUTES = [
    Route("/shelve", shelve, methods=["POST"]),
    Route("/shelve/{readings}", which_edition),
    Route("/shelve/{readings}", choose_edition, methods=["POST"]),
    Route("/w/{warband}/carry", carry_over, methods=["POST"]),
    Route("/w/{warband}/newer", newer, methods=["POST"]),
    Route("/w/{warband}/arrival/{arrival}", preview),
    Route("/w/{warband}/arrival/{arrival}", decide, methods=["POST"]),
    Route("/b/{battle}/shelved", use_shelved, methods=["POST"]),
    Route("/b/{battle}/keep", keep, methods=["POST"]),
]
