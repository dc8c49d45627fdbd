"""Which game a roster is for, going only by what the games declare."""

from collections.abc import Callable

from wavering import games
from wavering.core.faults import BadInput, Fault, quoted, suggest
from wavering.core.game import Game
from wavering.core.words import listing, slug
from wavering.rosters import fields
from wavering.rosters.draft import Draft, Record
from wavering.rosters.rows import STRENGTH, bare, profile_of


def by_format(form: str, asked: str | None) -> Game:
    """The game of a format that belongs to one, or to its editions."""
    if asked and form in (game := games.game_named(asked)).roster_formats:
        return game
    owner = next((game for game in map(games.game_named, games.NAMES) if form in game.roster_formats), None)
    if owner is None:
        raise BadInput(Fault("", f"No game here reads the format {form}.", "Give a spreadsheet instead."))
    if asked:
        raise wrong_game(owner.name, asked)
    return owner


def by_content(draft: Draft, asked: str | None) -> Game:
    """The game of a format that any game may use."""
    stated = _stated(draft)
    if asked:
        return _confirmed(games.game_named(asked), stated, draft)
    if stated:
        return stated
    likely = fields.all_games()
    for sign in (_fits, _resembles):
        likely = _best(likely, draft, sign)
    first, *rivals = likely
    names = listing((game.name for game in likely), "or")
    if draft.records and not all(_editions(first, rival) for rival in rivals):
        problem = f"Its columns, types and numbers do not show whether it is for {names}."
        raise BadInput(Fault("", problem, f"Say which with --game, or with a first line such as Game: {first.name}"))
    if rivals:
        draft.notes.append(f"It could be for {names}, and is read as {first.name}. To choose, give --game.")
    return first


def wrong_game(owner: str, asked: str) -> BadInput:
    return BadInput(Fault("", f"It is a roster for {owner}, not {asked}.", f"Choose the game {owner}."))


def _stated(draft: Draft) -> Game | None:
    text = draft.about.get("game", "")
    for name, title in games.TITLES.items():
        if slug(text) in (name, slug(title)):
            return games.game_named(name)
    if text:
        draft.notes.append(f"The game {quoted(text)} is not known. {suggest(text, games.NAMES)}")
    return None


def _editions(one: Game, other: Game) -> bool:
    return one is other or bool({*one.roster_formats} & {*other.roster_formats})


def _confirmed(asked: Game, stated: Game | None, draft: Draft) -> Game:
    if stated and not _editions(stated, asked):
        raise wrong_game(stated.name, asked.name)
    columns = {column for record in draft.records for column in record.cells}
    owners = [game.name for game in fields.all_games() if game.scale.stat in columns]
    if owners and asked.name not in owners:
        raise wrong_game(listing(owners, "or"), asked.name)
    return asked


def _best(rivals: list[Game], draft: Draft, sign: Callable[[Record, Game], bool]) -> list[Game]:
    """Drop the games that far fewer rows speak for. One odd row decides nothing."""
    votes = [sum(sign(record, game) for record in draft.records) for game in rivals]
    return [game for game, count in zip(rivals, votes, strict=True) if 2 * count >= max(votes)]


def _fits(record: Record, game: Game) -> bool:
    """Whether the game has the row's characteristics, allows its numbers, and could test his nerve."""
    keys, stats = fields.stat_fields(game), game.lists.stats
    given = {column: text for column, text in record.cells.items() if column in fields.stats().values()}
    return (game.scale.stat in given or profile_of(record, game) is not None) and all(
        stats[keys[column]].read(bare(text)) is not None if column in keys else column in (STRENGTH, fields.EXPERIENCE)
        for column, text in given.items()
    )


def _resembles(record: Record, game: Game) -> bool:
    """Whether the row writes its nerve as the game does, "4+", or has just the numbers of its type."""
    stats, keys = game.lists.stats, fields.stat_fields(game)
    if record.cells.get(game.scale.stat, "").endswith("+"):
        return stats[game.scale.stat].shown.endswith("+")
    # Games share types such as Vampire, so a type's name, or one number that happens to agree, shows nothing.
    given = {keys[column]: text for column, text in record.cells.items() if column in keys}
    listed = game.lists.profiles[profile].stats if (profile := profile_of(record, game)) else {}
    return sum(key in listed and stats[key].read(bare(text)) == listed[key] for key, text in given.items()) >= 4
