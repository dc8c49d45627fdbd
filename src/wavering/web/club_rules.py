"""A club's rules: their page, the ways in which they are saved, and playing a battle by them."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from wavering.companion.actions.agreeing import agreed
from wavering.companion.actions.context import refuse
from wavering.companion.entries import given_file
from wavering.model.game_data import Stat
from wavering.model.words import slug
from wavering.reading import files
from wavering.reading.form import Form
from wavering.situations.club_rules import UNNAMED, ClubRules, may_be_rules, parse_club_rules
from wavering.store import links
from wavering.store.club_rules import KeptRules
from wavering.web.battle import hand_to
from wavering.web.club import battle_of, member_of, rulesets_of
from wavering.web.posted import posted, tap_of
from wavering.web.rendering import download, go_to, page


def _kept(request: Request) -> KeptRules:
    return rulesets_of(request).get(request.path_params["record"])


def _given(form: Form, game: str | None) -> ClubRules:
    if not (content := files.within_limit(given_file(form))).strip():
        refuse("There are no rules in that.", "Upload the club's file, or paste its text or its link.")
    if not may_be_rules(content):
        refuse(
            "That is not a club's rules.",
            "Pick the club's file, which ends in .toml. A roster goes on the shelf, or on a side of a battle.",
        )
    return parse_club_rules(files.decode(content), game)


def _keep(request: Request, rules: ClubRules, table: str = "") -> KeptRules | Response:
    """Rules that would take the place of others are shown first, as a link's are."""
    rulesets, nameless = rulesets_of(request), rules.name == UNNAMED
    if not (nameless or rulesets.same_as(rules)) and rulesets.namesake(rules) and (code := links.of_rules(rules)):
        return go_to(f"{table}{links.PATH}{code}")
    return rulesets.keep(rules, beside=nameless)


async def upload(request: Request) -> Response:
    form = await posted(request)
    kept = _keep(request, _given(form, form.text("game") or None))
    return kept if isinstance(kept, Response) else go_to(f"/r/{kept.listing.id}")


async def show(request: Request) -> Response:
    kept = _kept(request)
    return page(request, "handing/kept", kept=kept, rules=kept.now, here=f"/r/{kept.listing.id}")


async def export(request: Request) -> Response:
    rules = _kept(request).now
    return download(f"{slug(rules.name) or 'club'}.rules.toml", rules.text, "application/toml")


async def change(request: Request) -> Response:
    form, kept, rulesets = await posted(request), _kept(request), rulesets_of(request)
    match form.text("do"):
        case "rename":
            rules = kept.now.called(form.text("name") or kept.now.name)
        case "restore":
            number = form.number("version", Stat("a version", 1, kept.history.number)) or kept.history.number
            rules = kept.history.events[number - 1].rules
        case "edit":
            rules = _given(form, kept.now.game)
        case _:
            raise HTTPException(400, "That action is unknown. Reload the page.")
    form.finish()
    if (other := rulesets.namesake(rules)) and other.listing.id != kept.listing.id:
        refuse(f"There is a {rules.name} already.", "Pick another name.")
    rulesets.change(kept, rules)
    return go_to("")


async def at_the_table(request: Request) -> Response:
    form, (listing, match), rulesets = await posted(request), battle_of(request), rulesets_of(request)
    match form.text("do"):
        case "pick":
            rules = rulesets.get(form.text("rules")).now
        case "drop":
            rules = ClubRules("", listing.game)
        case "save" if member_of(request):
            name = form.text("name") or refuse("Give the rules a name.")
            form.finish()
            rules = rulesets.keep(agreed(match.position, name), beside=name != match.position.club).now
        case "upload":
            rules = _given(form, listing.game)
            if member_of(request):
                if isinstance(kept := _keep(request, rules, f"/b/{listing.id}"), Response):
                    return kept
                rules = kept.now
        case _:
            raise HTTPException(400, "That action is unknown. Reload the page.")
    hand_to(request, listing, rules, tap_of(form))
    return go_to("")


ROUTES = [
    Route("/rulesets", upload, methods=["POST"]),
    Route("/r/{record}", show),
    Route("/r/{record}/export", export),
    Route("/r/{record}/do", change, methods=["POST"]),
    Route("/b/{battle}/club", at_the_table, methods=["POST"]),
]
