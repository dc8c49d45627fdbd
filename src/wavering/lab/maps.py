"""A replay's table from above, as SVG, in tenths of an inch."""

from collections.abc import Collection, Iterable, Iterator
from html import escape

from wavering.lab.charts import COLOURS, svg, text_at
from wavering.lab.watching import Move, Replay, Turn
from wavering.model.battle import Status
from wavering.simulated.geometry import BASE

KEY = (
    "The squares are 6 inches wide. Dark blocks are buildings, pale ones rubble, and a green disc is an objective. "
    "A hollow base is down, a cross is out of action, and a solid line is a charge. "
    "A dashed line is any other move, and a gold ring marks those whom the log names. "
    "A gold diamond is a token that is carried, and a white one is there to be picked up."
)
_GRID = 6  # inches


def view(replay: Replay, turn: Turn, fighters: Collection[str] = ()) -> str:
    """The `viewBox` of a square that holds these fighters and their moves, or else all that matters in the turn."""
    points = [turn.places[name] for name in fighters] or [*turn.places.values(), *replay.scenario.sites]
    points += [point for move in turn.events if isinstance(move, Move) for point in move.path]
    xs, ys = zip(*(_xy(replay, point) for point in points), strict=True)
    table = 10 * replay.scenario.size
    side = min(table, max(max(xs) - min(xs), max(ys) - min(ys), 20 * _GRID) + 30)
    left, top = (min(max(0, (min(ns) + max(ns) - side) / 2), table - side) for ns in (xs, ys))
    return f"{left:.0f} {top:.0f} {side:.0f} {side:.0f}"


def turn_map(replay: Replay, turn: Turn, ringed: Collection[str] = ()) -> str:
    """The table as the turn ends, with its moves. It is seen close to any fighters who are ringed."""
    parts = [*_ground(replay), *_moves(replay, turn), *_fighters(replay, turn, ringed), *_loose(replay, turn)]
    return svg(view(replay, turn, ringed), turn.title, parts, 6.5)


def _xy(replay: Replay, point: complex) -> tuple[float, float]:
    return round(10 * point.real, 1), round(10 * (replay.scenario.size - point.imag), 1)


def _ground(replay: Replay) -> Iterator[str]:
    size, ruins = round(10 * replay.scenario.size), replay.ruins
    lines = "".join(f"M{n} 0V{size}M0 {n}H{size}" for n in range(0, size, 10 * _GRID))
    yield f'<rect width="{size}" height="{size}" fill="#f3efe4"/><path d="{lines}" stroke="#ddd6c2" stroke-width=".6"/>'
    for boxes, fill in ((ruins.rubble, "#d9cfb4"), (ruins.buildings, "#77716a")) if ruins else ():
        for box in boxes:
            (x, y), (to_x, to_y) = _xy(replay, complex(box.west, box.north)), _xy(replay, complex(box.east, box.south))
            yield f'<path d="M{x} {y}H{to_x}V{to_y}H{x}z" fill="{fill}"/>'
    for x, y in (_xy(replay, site) for site in replay.scenario.sites):
        yield f'<circle cx="{x}" cy="{y}" r="10" fill="#bfe3b4" stroke="#2e8b57"/>'
    for name, point in replay.scenario.objectives.items():
        x, y = _xy(replay, point)
        yield text_at(x, y - 16, name.removeprefix("the "), 'text-anchor="middle" fill="#1d5c39" font-size="5"')


def _moves(replay: Replay, turn: Turn) -> Iterator[str]:
    for move in turn.events:
        if isinstance(move, Move):
            path = "L".join("{} {}".format(*_xy(replay, point)) for point in move.path)
            dashes = "none" if move.how == "charges" else "2 2"
            yield f'<path d="M{path}" fill="none" stroke="#777" stroke-width=".8" stroke-dasharray="{dashes}"/>'


def _loose(replay: Replay, turn: Turn) -> Iterator[str]:
    for site in dict.fromkeys(replay.scenario.sites):
        (x, y), count = _xy(replay, site), turn.loose.count(site)
        yield from (_diamond(x + 6 * n - 3 * (count - 1), y - 10, "#fff") for n in range(count))


def _diamond(x: float, y: float, fill: str) -> str:
    return f'<path d="M{x:.1f} {y:.1f}m0 -3.5l3 3.5l-3 3.5l-3 -3.5z" fill="{fill}" stroke="#222" stroke-width=".5"/>'


def _fighters(replay: Replay, turn: Turn, ringed: Iterable[str]) -> Iterator[str]:
    for x, y in (_xy(replay, turn.places[name]) for name in ringed):
        yield f'<circle cx="{x}" cy="{y}" r="{5 * BASE + 2.5:.1f}" fill="#f5c542"/>'
    for name, token in sorted(replay.tokens.items(), key=lambda item: turn.on_table(item[0])):
        (x, y), state, colour = _xy(replay, turn.places[name]), turn.states[name], COLOURS[token[0] == "A"]
        about = ", ".join((name, state.status.words, *(mark.condition for mark in state.marks)))
        if turn.on_table(name):
            fill, ink = (colour, "#fff") if state.status is Status.STANDING else ("#fff", colour)
            shape = f'<circle cx="{x}" cy="{y}" r="{5 * BASE:.1f}" fill="{fill}" stroke="{colour}"/>'
            shape += text_at(x, y + 2.3, token[1:], f'text-anchor="middle" fill="{ink}"')
        else:
            shape = f'<path d="M{x} {y}m-3 -3l6 6m0 -6l-6 6" stroke="{colour}" opacity=".6"/>'
        if name in turn.carriers:
            shape += _diamond(x + 4.5, y - 4.5, "#e0a800") if turn.on_table(name) else _diamond(x, y, "#fff")
        yield f"<g><title>{escape(about)}</title>{shape}</g>"
