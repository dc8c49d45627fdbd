"""Records that are made by the million."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True)
def record(cls: type[T]) -> type[T]:
    """A dataclass that is frozen for the type checker only: a truly frozen one takes four times as long to make."""
    return dataclass(slots=True, unsafe_hash=True)(cls)


@contextmanager
def uncollected() -> Iterator[None]:
    """For work that makes many objects and no cycles. Python's collector would search them all, again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
