"""The layers that a WebAnno file declares, and which of their features label or describe spans."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from reportgen.read.config.sources import OpenFile
from reportgen.read.content.names import ROLE_NAMES
from reportgen.read.content.spelling import keyword
from reportgen.read.files.place import Place, listed

SIGNATURE = "#FORMAT=WebAnno TSV"
_LABEL_FEATURES = ("label", "value")
_OF_WORDS = ("POS", "Lemma", "Stem", "MorphologicalFeatures", "SurfaceForm")
"""Built-in layers that describe words and mark no spans."""
_KINDS = {"#T_SP=": "span", "#T_CH=": "chain", "#T_RL=": "relation"}


class Feature(NamedTuple):
    """One column. A slot, which links a span to others, takes two: its "role" and its "target"."""

    layer: str
    name: str
    kind: str = "span"

    @property
    def title(self) -> str:
        return self.name or self.layer

    @property
    def is_note(self) -> bool:
        return keyword(self.name) in ROLE_NAMES["note"]


def features_in(file: OpenFile) -> list[Feature]:
    """A layer with no feature has a column all the same."""
    features: list[Feature] = []
    head = "" if file.suffix == ".ann" else file.start.partition("\n#Text=")[0]
    for line in head.split("\n") if head.startswith(SIGNATURE) else ():
        if kind := _KINDS.get(line[:6]):
            layer, *names = line.strip()[6:].split("|")
            for name in list(filter(None, names)) or [""]:
                after_role = bool(features) and features[-1].kind == "role"
                of_slot = "role" if name.startswith("ROLE_") else after_role and "target"
                features.append(Feature(layer.rpartition(".")[2], name, of_slot or kind))
    return features


def labelling(features: Collection[Feature], stated: Sequence[str], place: Place) -> set[Feature]:
    """The features whose values are the spans' labels. A layer with no feature is its own label."""
    marking = {f for f in features if f.kind == "span" and (stated or f.layer not in _OF_WORDS)}
    wanted = {name.casefold() for name in stated} or {*_LABEL_FEATURES, ""}
    chosen = {one for one in marking if wanted & {one.name.casefold(), one.title.casefold()}}
    if chosen or not features or (len(marking) == 1 and not stated):
        return chosen or marking
    if offered := marking or {one for one in features if one.kind == "span"}:
        raise place.error(
            f"no feature is called {' or '.join(stated or _LABEL_FEATURES)}. Name one of "
            f"{listed(sorted({one.title for one in offered}))} in study.yml, as in "
            '"columns: {label: NAME}".',
            2,
        )
    kinds = " and ".join(sorted({f"{one.kind}s" for one in features}))
    raise place.error(f"the files hold only {kinds}. What can be scored is a layer of spans.", 2)
