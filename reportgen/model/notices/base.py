"""What every notice declares, and the marks by which a shared report hides what is private."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import (
    Annotated,
    Any,
    ClassVar,
    Literal,
    Self,
    dataclass_transform,
    get_args,
    get_origin,
    get_type_hints,
)

Mark = Literal["file", "sheet", "coder", "column", "item id", "text", "label", "name", "term"]

File = Annotated[str, "file"]
Sheet = Annotated[str, "sheet"]
Coder = Annotated[str, "coder"]
ColumnName = Annotated[str, "column"]
ItemId = Annotated[str, "item id"]
Text = Annotated[str, "text"]
"""An item's text or a model's reply."""
Label = Annotated[str, "label"]
Name = Annotated[str, "name"]
"""What the authors call a model, round, split, subset or variable."""
Term = Annotated[str, "term"]
"""A word of reportgen's own, which gives nothing away."""


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
@dataclass(frozen=True, kw_only=True)
class Notice:
    """A fact about a study that its author or its reader should know.

    A warning means that a number may be wrong or mislead. `limits` is the notice's place among
    the limits on the Summary, lowest first, or None. `where` names the results that it is about.
    Every field that holds text has one of the marked types above.
    """

    code: ClassVar[str]
    title: ClassVar[str]
    severity: ClassVar[Literal["warning", "info"]] = "info"
    audience: ClassVar[Literal["reader", "author", "both"]] = "both"
    limits: ClassVar[int | None] = None

    where: Mapping[Term, Name] = field(default_factory=dict, hash=False)

    def __init_subclass__(cls) -> None:
        """Each kind of notice is a frozen dataclass too."""
        dataclass(frozen=True, kw_only=True)(cls)
        if vars(cls).get("severity") == "warning" and "limits" not in vars(cls):
            cls.limits = 0

    @property
    def affected(self) -> float:
        """The share of the data that it concerns, which orders limits of one place."""
        return 1

    @classmethod
    def marks(cls) -> dict[str, Mark]:
        """The mark of each field that holds text."""
        hints = get_type_hints(cls, include_extras=True)
        found = {one.name: set(_marks(hints[one.name])) for one in fields(cls)}
        for name, marks in found.items():
            if None in marks or len(marks - {"term"}) > 1:
                raise TypeError(f"{cls.__name__}.{name} needs one of the marked types of text.")
        return {name: min(m - {"term"} or m) for name, m in found.items() if m}

    def rewritten(self, shown: Callable[[Mark, str], str | None]) -> Self:
        """With each text replaced by what may be shown of it. None takes it out of a list."""

        def rewrite(mark: Mark, value: Any) -> Any:
            if isinstance(value, Mapping):
                return {key: rewrite(mark, text) for key, text in value.items()}
            if isinstance(value, str):
                return shown(mark, value) or ""
            return value and [new for old in value if (new := shown(mark, old)) is not None]

        marks = self.marks()
        return replace(self, **{key: rewrite(marks[key], getattr(self, key)) for key in marks})


def _marks(hint: Any) -> Iterator[Any]:
    """None for whatever is neither a number nor marked text."""
    if get_origin(hint) is Annotated:
        yield get_args(hint)[1]
    elif get_origin(hint) is Literal:
        yield "term"
    elif get_args(hint):
        for inner in get_args(hint):
            yield from _marks(inner) if inner is not ... else ()
    elif hint not in (int, float, bool, type(None)):
        yield None


class InFile(Notice):
    """A notice about one file or sheet."""

    file: File = ""
    sheet: Sheet | None = None


class AtRows(InFile):
    """A notice about `count` of some `unit` in a file, the first at the `position` `row`."""

    count: int = 0
    unit: Term = "row"
    position: Term = "row"
    row: int = 0
