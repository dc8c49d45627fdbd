"""YAML as players write it by hand. Every value stays text, so a warrior called No is not false."""

import json
import re
import warnings
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.composer import MaxDepthExceededError
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from wavering import files
from wavering.core.faults import BadInput, Fault, quoted
from wavering.rosters.draft import too_long

_LONGEST = 50_000  # characters: the parser is pure Python, and a roster has about 4,000
_MOST_UNFOLDED = 4 * _LONGEST
# "rules: Leader, Mutation: Agile" is not YAML, but can mean only one thing.
_SECOND_COLON = re.compile(r"^([ -]*+(?:hero|group|rules|weapons|armour|injuries): ++)(?=\w)([^#\n]*?: [^#\n]*+)", re.M)


def parse(text: str, notes: list[str]) -> Any:
    if len(text) > _LONGEST:
        raise too_long(f"{_LONGEST:,} characters of YAML")
    text = _SECOND_COLON.sub(lambda line: f"{line[1]}{json.dumps(line[2], ensure_ascii=False)} ", text)
    yaml = YAML(typ="base", pure=True)
    yaml.max_depth = files.DEEPEST
    try:
        with warnings.catch_warnings(action="ignore"):
            root = yaml.compose(text)
    except MaxDepthExceededError:
        raise BadInput(files.TOO_DEEP) from None
    except (YAMLError, ValueError, OverflowError, AssertionError) as error:  # ruamel lets the last three escape
        mark, why = getattr(error, "problem_mark", None), getattr(error, "problem", None) or "a character is misplaced"
        fix = "Indent with spaces, as the lines around it are, and put quotes around a value that holds : or #."
        raise BadInput(Fault(f"line {mark.line + 1}" if mark else "", f"It is not valid YAML: {why}.", fix)) from None
    return _Unfolder(notes).unfold(root, 0) if root else None


class _Unfolder:
    """Turns nodes into data, paying for an alias each time that it is used."""

    def __init__(self, notes: list[str]) -> None:
        self.notes, self.room = notes, _MOST_UNFOLDED

    def unfold(self, node: Node, depth: int) -> Any:
        self.room -= 1 + len(node.value)
        if self.room < 0:
            raise BadInput(Fault("", "Its aliases (*name) unfold to far more than any roster.", "Write them out."))
        if depth > files.DEEPEST:
            raise BadInput(files.TOO_DEEP)
        if isinstance(node, SequenceNode):
            return [self.unfold(item, depth + 1) for item in node.value]
        if isinstance(node, MappingNode):
            return self._mapping(node, depth + 1)
        blank = isinstance(node, ScalarNode) and not node.style and node.value in ("", "~", "null")
        return None if blank else node.value

    def _mapping(self, node: Node, depth: int) -> dict[str, Any]:
        data: dict[str, Any] = {}
        for key_node, value_node in node.value:
            key, value = str(self.unfold(key_node, depth)), self.unfold(value_node, depth)
            if data.get(key) is not None:
                self.notes.append(f"{quoted(key)} is given again at line {key_node.start_mark.line + 1}. Both count.")
                value = [*_items(data[key]), *_items(value)]
            data[key] = value
        merged = [base for base in _items(data.pop("<<", None)) if isinstance(base, dict)]
        return {key: value for base in (*reversed(merged), data) for key, value in base.items()}


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
