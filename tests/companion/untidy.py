"""Two untidy players, each with a screen: what they set up, and what they might tap next."""

from table_kit import Played

from wavering.companion.corrections import doubt_about
from wavering.companion.walk.standings import lacks_heroes, overdue

EXAMPLES = {
    "mordheim": ("ash-wardens", "tallow-court"),
    "coreheim": ("river-watch", "grave-shift"),
    "wyrdcry": ("lamplighters", "barrow-court"),
    "wyrdcry-early": ("lamplighters", "barrow-court"),
    "wyrdcry-1": ("ferrymen", "pale-household"),
}
RETEST, FLIGHT = {"retest": ["after-a-new-loss", "every-time"]}, {"flight": ["gradual", "gradual", "at-once"]}
RULINGS = {
    "mordheim": {**RETEST, **FLIGHT, "rout_first": ["False", "True"], "break_at": ["10", "40"]},
    "coreheim": {**RETEST, **FLIGHT, "rout_at": ["1", "2"], "leader_range": ["3", "12"]},
    "wyrdcry": {"wavers": ["at-once", "in-the-end-phase"], "break_at": ["20", "30"], "psychology": ["False", "True"]},
    "wyrdcry-early": {**RETEST, "withdraw": ["before-the-roll"], "leader_aura": ["True"], "break_at": ["20", "30"]},
    "wyrdcry-1": {
        "half": ["exact", "rounded-up"],
        "break_at": ["10", "20"],
        "scenario": ["unnamed", "occupy", "hunt", "reckoning"],
        "withdrawing_loses": ["False", "True"],
    },
}
HEROES = {
    "mordheim": [{"gear": gear} for gear in (*["holy relic"] * 4, "banner", "cathayan silk", "war horn")]
    + [{"traits": [trait]} for trait in ("utter-determination", "absolute-faith", "stupid")],
    "coreheim": [{"gear": "net"}, {"gear": "religious relic"}, {"traits": ["blessed-sight"]}, {"traits": ["officer"]}],
    "wyrdcry": [{"traits": [trait]} for trait in ("voice-of-sigmar", "hallucinations", "hearts-of-steel")],
    "wyrdcry-early": [{"traits": ["immune-to-fear"]}, {"traits": ["fear"]}],
    "wyrdcry-1": [{"traits": [trait]} for trait in ("fear", "hallucinations", "unbending-will")]
    + [{"gear": "prayer beads"}] * 2,
}
HENCHMEN = {
    "mordheim": ["stupid", "animosity", "animosity"],
    "coreheim": ["stupid"],
    "wyrdcry": ["stupid"],
    "wyrdcry-early": ["fear"],
    "wyrdcry-1": ["stupid"],
}
MARKS = {
    "mordheim": ["fleeing", "fleeing", "fled", "hearts-of-steel", "sound-horn"],
    "coreheim": ["warpscorch", "halo-of-light", "whispering-wind", "afraid"],
    "wyrdcry": ["wyrd-die", "warcry", "panicked", "touch-of-chaos", "chilling-howl"],
    "wyrdcry-early": ["panicked"],
    "wyrdcry-1": ["panicked", "wyrdstone", "holds-marker", "in-reserve", "touch-of-chaos", "wyrd-die"],
}


def set_up(club, game, chance):
    played = Played(club, game, start=False)
    rules = played.match.game
    nerve = rules.morale_stat.key
    for side in range(chance.choice([2, 2, 3, 4]) if rules.turn.alternates else 2):
        if side > 1:
            played.do("more_sides")
        if chance.random() < 0.25:
            played.do("sketch", side=side, models=chance.randint(4, 7), leader=5, others=chance.choice([5, 5, ""]))
            continue
        played.do("upload", side=side, example=EXAMPLES[game][side % 2])
        heroes = [entry for entry in played.match.position.rosters[side].fighters if entry.role != "henchman"]
        for hero in (heroes[0], heroes[-1]):
            extra = chance.choice(HEROES[game])
            traits = [*hero.traits, *extra.get("traits", ())]
            played.do("edit", fighter=hero.name, **hero.stats, gear=extra.get("gear", ""), traits=traits)
        trait = chance.choice(HENCHMEN[game])
        played.do("add", side=side, name="Lout", count=2, traits=[trait], w=1, **{nerve: 5})
    played.agree(**{key: chance.choice(values) for key, values in RULINGS[game].items() if chance.random() < 0.6})
    played.do("start", side=chance.randrange(2))
    if not rules.turn.alternates and chance.random() < 0.5:  # else few battles would get as far as their tests
        played.do("warband_condition", side=chance.randrange(2), condition="wavering")
    return played


def _dice(row, chance):
    if chance.random() < 0.15:
        return chance.choice(["77", "0", "x", "1 2 3 4 5"])
    return " ".join(str(chance.randint(1, row.sides)) for _ in range(row.thrown * chance.choice([1, 1, 1, 1, 2])))


def _answering(played, chance):
    rows, position = played.rows, played.match.position
    taps = [("skip", {})] + [("answer", {})] * 3
    if not rows:
        return taps[0] if chance.random() < 0.5 or not position.clock.asking else taps[1]
    # Among twenty rows, chance alone would seldom come back to one fighter.
    awkward = [row for row in rows if row.tap == "passed" or "+" in row.key or row.problem]
    row = chance.choice(awkward if awkward and chance.random() < 0.7 else rows)
    if row.sides:
        taps += [("enter", {"entered": {f"{row.key}:dice": _dice(row, chance)}})] * 4 + [("answer", {"roll": 1})]
        taps += [("enter", {"entered": {f"{row.key}:dice": ""}})] * 3 * bool(row.problem)
    if len(rows) == 1 and row.certain:
        verdicts = {"test": ("passed", "passed", "failed"), "check": ("yes", "no"), "roll": ()}[row.kind]
        taps += [("answer", {"said": said}) for said in verdicts]
    else:
        taps += [("enter", {"entered": {f"{row.key}:tap": chance.choice(["1", "1", ""])}})] * 2
        taps += [("enter", {"entered": {f"{row.key}:roll": "1"}})] * (not row.certain)
        taps += [("enter", {"entered": {f"{row.key}:more": chance.choice("1123")}})] * 5 * row.repeats
    return chance.choice(taps)


def _offered(played):
    """The buttons that the board has put up for this very moment."""
    position = played.match.position
    late = [warband.id for warband in overdue(position, played.battle)]
    for n, roster in enumerate(position.rosters):
        side = {"side": n}
        yield from [("late", side), ("late", side), ("late", {**side, "no": 1})] * (roster.id in late)
        yield from [("take_back", side), ("take_back", side), ("let_stand", side)] * bool(doubt_about(played.match, n))
        yield from [("heroes", {**side, "value": 5}), ("heroes", {**side, "none": 1})] * lacks_heroes(position, n)
    if missing := played.missing:
        yield "numbers", {each.field(key): 1 if key == "w" else 5 for each in missing for key in each.keys}
    if played.clock.in_doubt:
        yield "caught_up", {}


def _standing_up(played, chance):
    position = played.match.position
    fallen = [e.name for r in position.rosters for e in r.fielded if position.state_of(e.id).status == "out"]
    return ("status", {"fighter": chance.choice(fallen), "status": "standing"}) if fallen else ("undo", {})


def _correction(played, chance):
    position = played.match.position
    game, clock, side = position.game, position.clock, chance.randrange(len(position.rosters))
    entries = [entry for roster in position.rosters for entry in roster.fielded]
    asked = [entry for entry in entries if any(field.startswith(entry.id) for field in played.match.entries)]
    entry = chance.choice(asked if asked and chance.random() < 0.6 else entries)
    fighter, round_ = {"fighter": entry.name}, max(1, clock.round + chance.choice([-1, -1, 0, 0, 1, 1, 2, 3]))
    had = position.state_of_warband(position.rosters[side].id).conditions
    ticks = {"condition": chance.choice(had or game.lists.warband_conditions), "off": 1 if had else ""}
    ruling = chance.choice(list(RULINGS[game.name]))
    return chance.choice([
        *[("status", {**fighter, "status": "out"})] * 5,
        *[("status", {**fighter, "status": chance.choice([s for s in game.statuses if s != "dead"])})] * 2,
        *[_standing_up(played, chance)] * 2,
        *[("condition", {**fighter, "condition": chance.choice(MARKS[game.name])})] * 2,
        *[("jump", {"side": side, "round": round_})] * 4,
        ("renumber", {"round": round_}),
        ("damage", {**fighter, "damage": chance.choice([1, 55])}),
        ("warband_condition", {"side": side, **ticks}),
        ("edit", {**fighter, **entry.stats, "name": f"Nick{played.match.number}", "traits": list(entry.traits)}),
        ("add", {"side": side, "name": "Stray", game.morale_stat.key: chance.choice([5, ""])}),
        (chance.choice(["remove", "absent"]), fighter),
        ("rulings", {"entered": {ruling: chance.choice(RULINGS[game.name][ruling])}}),
        ("call", {**fighter, "test": chance.choice(["", "", "waver.test", "terrifying.test"])}),
        ("leave", {"side": side}),
        *[("end", {"side": side})] * bool(played.match.entries),
        ("ally", {"side": side, "with": position.rosters[0].name}),
        *[("undo", {})] * 2,
        ("redo", {}),
    ])  # fmt: skip


def next_tap(played, chance):
    position = played.match.position
    side = chance.randrange(len(position.rosters))
    if not position.started:
        return "redo", {}
    if position.over and chance.random() < 0.8:
        gone = [
            ("warband_condition", {"side": n, "condition": condition, "off": 1})
            for n, roster in enumerate(position.rosters)
            for condition in position.state_of_warband(roster.id).conditions
            if condition in ("routed", "withdrawn")
        ]
        return chance.choice(
            [
                ("undo", {}),
                ("undo", {}),
                ("reopen", {}),
                ("take_back", {"side": side}),
                *gone,
                _standing_up(played, chance),
            ]
        )
    if chance.random() < (0.3 if position.clock.asking else 0.6):
        return _correction(played, chance)
    if (offered := list(_offered(played))) and chance.random() < 0.7:
        return chance.choice(offered)
    if position.clock.asking:
        return _answering(played, chance)
    if not position.game.guide.walks_every_test and position.rosters[side].fielded and chance.random() < 0.5:
        return "activate", {"fighter": chance.choice(position.rosters[side].fielded).name}
    return chance.choice([("onward", {}), ("onward", {}), ("onward", {"quiet": 1}), ("due", {"side": side})])
