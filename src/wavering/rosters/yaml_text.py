"""YAML as players write it by hand. Every value stays text, so a warrior called No is not false."""

import warnings
from collections.abc import Iterator
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.composer import MaxDepthExceededError
from ruamel.yaml.constructor import SafeConstructor
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from wavering.model.faults import BadInput, Fault, quoted
from wavering.reading import files
from wavering.rosters.draft import too_long

_LONGEST = 50_000  # characters: the parser is pure Python, and a roster has about 4,000
_MOST_UNFOLDED = 4 * _LONGEST


class _AsText(SafeConstructor):
    pass


for _kind in ("bool", "int", "float", "timestamp", "value"):
    _AsText.add_constructor(f"tag:yaml.org,2002:{_kind}", SafeConstructor.construct_scalar)


def parse(text: str) -> tuple[Any, tuple[str, ...]]:
    """The data, and notes on how it was read."""
    if len(text) > _LONGEST:
        raise too_long(f"{_LONGEST:,} characters of YAML")
    yaml, notes = YAML(typ="safe", pure=True), list[str]()
    yaml.Constructor = _AsText
    yaml.max_depth = files.DEEPEST
    try:
        with warnings.catch_warnings(action="ignore"):
            root = yaml.compose(text)
            for node in _unfolded(root):
                notes += _join_repeats(node)
            return root and yaml.constructor.construct_document(root), tuple(notes)
    except BadInput:
        raise
    except MaxDepthExceededError:
        raise BadInput(files.TOO_DEEP) from None
    except (YAMLError, ValueError, TypeError, OverflowError, AssertionError) as error:  # ruamel lets those four escape
        mark, why = getattr(error, "problem_mark", None), getattr(error, "problem", None) or "a character is misplaced"
        fix = "Indent with spaces, as the lines around it are, and put quotes around a value that holds : or #."
        fix += " Remove any words that came with the file, such as a chat's."
        raise BadInput(Fault(f"line {mark.line + 1}" if mark else "", f"It is not valid YAML: {why}.", fix)) from None


def _unfolded(root: Node | None) -> Iterator[Node]:
    """Every node, paying for an alias each time that it is used."""
    room, waiting = _MOST_UNFOLDED, [(root, 0)] if root else []
    while waiting:
        node, depth = waiting.pop()
        if (room := room - 1 - len(node.value)) < 0:
            raise BadInput(Fault("", "Its aliases (*name) unfold to far more than any roster.", "Write them out."))
        if depth > files.DEEPEST:
            raise BadInput(files.TOO_DEEP)
        yield node
        parts = [part for pair in node.value for part in pair] if isinstance(node, MappingNode) else node.value
        waiting += [] if isinstance(node, ScalarNode) else [(part, depth + 1) for part in reversed(parts)]


def _join_repeats(node: Node) -> Iterator[str]:
    """A player who writes `weapons:` twice means both lines."""
    if not isinstance(node, MappingNode):
        return
    pairs: dict[object, tuple[Node, Node]] = {}
    for key, value in node.value:
        name = key.value if isinstance(key, ScalarNode) else key
        if name in pairs:
            yield f"{quoted(name)} is given again at line {key.start_mark.line + 1}. Both count."
            value = SequenceNode("tag:yaml.org,2002:seq", [*_items(pairs[name][1]), *_items(value)])
        pairs[name] = key, value
    node.value = list(pairs.values())


def _items(node: Node) -> list[Node]:
    return node.value if isinstance(node, SequenceNode) else [] if str(node.tag).endswith(":null") else [node]
