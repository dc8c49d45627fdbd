"""Builds situations from Python values, and referees them through the public API."""

import json

import wavering


def _toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{json.dumps(key)} = {_toml(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def fighter(name, **keys):
    return {"name": name, **keys}


def lost(count, prefix="Lost"):
    return [fighter(f"{prefix} {n}", status="out") for n in range(1, count + 1)]


def band(name, *fighters, **keys):
    return {"name": name, "fighters": list(fighters), **keys}


def text(game, step, *warbands, **keys):
    data = {"game": game, "step": step, **keys, "warbands": warbands}
    return "\n".join(f"{key} = {_toml(value)}" for key, value in data.items())


def situation(game, step, *warbands, **keys):
    return wavering.parse_situation(text(game, step, *warbands, **keys))


def resolve(situation, *dice):
    """The JSON answer. It fails unless the step uses exactly these dice."""
    return wavering.resolve(situation, dice=dice).to_json()


def odds(situation):
    return wavering.exact_odds(situation).to_json()


def rolled(result):
    """Who tested, for what, on what number."""
    return [(test["kind"], test["fighter"], test["target"]) for test in result["tests"]]
