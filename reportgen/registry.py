"""The list in which parts of one kind, such as tasks or sections, are looked up by name."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack
from typing import Generic, Protocol, TypeVar


class HasName(Protocol):
    """Whatever can be registered."""

    @property
    def name(self) -> str: ...


Registered = TypeVar("Registered", bound=HasName)


class Registry(Generic[Registered]):
    """Parts of one kind, in order."""

    def __init__(self, *built_in: Registered) -> None:
        self._registered = list(built_in)

    def __iter__(self) -> Iterator[Registered]:
        return iter(tuple(self._registered))

    def __getitem__(self, name: str) -> Registered:
        return {part.name: part for part in self._registered}[name]

    @property
    def names(self) -> list[str]:
        return [part.name for part in self._registered]

    def register(self, part: Registered, *, before: str | None = None) -> ExitStack:
        """Add a part, last or before another. In a `with` statement it lasts for the block."""
        if part.name in self.names:
            raise ValueError(f'"{part.name}" is registered already.')
        self._registered.insert(self.names.index(before) if before else len(self.names), part)
        registration = ExitStack()
        registration.callback(self._registered.remove, part)
        return registration
