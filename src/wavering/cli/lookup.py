"""`wavering rules`: finding rules, and printing them for the terminal and for the manual."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import groupby

from wavering import games
from wavering.cli.terminal import Page
from wavering.core.faults import BadInput, Fault, nearest, quoted
from wavering.core.game import Game
from wavering.core.options import as_toml
from wavering.core.rulebook import Clause

Found = dict[Game, list[Clause]]


def find(words: Sequence[str]) -> Found:
    first = words[0].lower() if words else ""
    names = [first] if first in games.NAMES else [name for name in games.NAMES if name.split("-")[0] == first]
    wanted = " ".join(words[1:] if names else words)
    among = list(map(games.game_named, names or games.NAMES))
    found = {game: clauses for game in among if (clauses := game.rulebook.search(wanted))}
    if not found:
        text = " ".join(f"{c.title} {c.text}" for game in among for c in game.rulebook.clauses.values())
        known = {*games.NAMES, *re.findall(r"[a-z]{4,}", text.lower())}
        near = next(filter(None, (nearest(word, known) for word in wanted.split() if word not in known)), None)
        raise BadInput(
            Fault("", f"No rule mentions {quoted(wanted)}.", f"Did you mean {near!r}?" if near else "Try one word.")
        )
    return found


def _switches(game: Game, ruling: str) -> Iterator[str]:
    for option in game.switches.values():
        if option.ruling == ruling:
            for value in option.values:
                if value != option.default:
                    yield f"rulings = {{ {option.key} = {as_toml(value)} }}"


def _cited(clauses: Sequence[Clause]) -> list[str]:
    return list(dict.fromkeys(ruling for clause in clauses for ruling in clause.rulings))


def show_contents(found: Found) -> None:
    page = Page()
    page.line("Look a rule up with: wavering rules [GAME] [WORD]")
    for game, clauses in found.items():
        page.section(f"{game.name} ({game.title})", ["; ".join(dict.fromkeys(clause.topic for clause in clauses))])


def show(found: Found) -> None:
    page = Page()
    for game, clauses in found.items():
        page.line(game.title, "bold underline")
        for clause in clauses:
            rulings = f" Rulings: {', '.join(clause.rulings)}." if clause.rulings else ""
            page.section(f"{clause.topic}: {clause.title} [{clause.id}]", [clause.text])
            page.line(f"Source: {clause.source}.{rulings}", "dim", indent=2)
        for key in _cited(clauses):
            ruling, otherwise = game.rulebook.rulings[key], " or ".join(_switches(game, key))
            lines = [f"{ruling.ruling} {ruling.reason}", *([f"To play it otherwise: {otherwise}"] if otherwise else [])]
            page.section(f"Our ruling: {ruling.doubt} [{key}]", lines)
        page.line()


def as_json(found: Found) -> dict[str, object]:
    return {
        game.name: {
            "rules": list(map(asdict, clauses)),
            "rulings": [asdict(game.rulebook.rulings[key]) for key in _cited(clauses)],
        }
        for game, clauses in found.items()
    }


def as_markdown(game: Game, clauses: Sequence[Clause]) -> str:
    lines = [
        f"# {game.title}",
        "",
        f"The rules that `{game.name}` referees, restated. `wavering rules {game.name} --markdown` writes this page.",
    ]
    for topic, group in groupby(clauses, key=lambda clause: clause.topic):
        lines += ["", f"## {topic}", "", "| Id | Rule | Source | Rulings |", "|-|-|-|-|"]
        lines += [
            f"| `{c.id}` | **{c.title}.** {c.text} | {c.source} | {', '.join(f'`{r}`' for r in c.rulings)} |"
            for c in group
        ]
    lines += ["", "## Our rulings", "", "| Id | Doubt | Ruling | To play it otherwise |", "|-|-|-|-|"]
    for key in _cited(clauses):
        ruling, otherwise = (game.rulebook.rulings[key], " or ".join(f"`{line}`" for line in _switches(game, key)))
        lines.append(f"| `{key}` | {ruling.doubt} | {ruling.ruling} {ruling.reason} | {otherwise} |")
    return "\n".join(lines) + "\n"
