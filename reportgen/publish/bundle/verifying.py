"""Recomputes a bundle's numbers from its data, and names what differs."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import zip_longest
from pathlib import Path
from statistics import NormalDist

import numpy as np

from reportgen import progress
from reportgen.analysis.driver import analyse
from reportgen.model.errors import InputError
from reportgen.model.settings import IntervalSettings
from reportgen.model.study import Study
from reportgen.publish.archive import ArchiveError, unzipped
from reportgen.publish.bundle import layout
from reportgen.publish.bundle.layout import EstimateRecord, MatrixRecord, ResultsRecord
from reportgen.publish.bundle.loading import load_study, record
from reportgen.publish.bundle.sheets import CheckedCsv
from reportgen.read.files.text import is_file, shown_name
from reportgen.render.downloads import results_json

ROUNDING = 1e-9
STANDARD_ERRORS = 4
# A jackknife draws blocks in a large study, and is never narrower than a simulated interval.
_SIMULATED = ("bayesian", "percentile", "jackknife")
_WORDING = ("caveat", "undefined")


@dataclass(frozen=True)
class Verification:
    """How much of a bundle was recomputed, and each way in which it differs."""

    estimates: int
    cells: int
    made_with: Mapping[str, str]
    differences: tuple[str, ...]


def verify(path: Path) -> Verification:
    """A file that is no bundle, or a broken one, raises `InputError`."""
    try:
        progress.report("Reading the bundle")
        if not is_file(path):
            raise ArchiveError("there is no such file")
        members = _without_wrapper(unzipped(path))
        manifest = _manifest(members)
        stated, study = record(members, layout.RESULTS, ResultsRecord), load_study(members)
        changed = list(_changed_files(members, manifest.sha256))
        listed = CheckedCsv.of(members, layout.ESTIMATES) if layout.ESTIMATES in members else None
        del members
        found = _recomputed(study)
        intervals = study.settings.intervals
        misprinted = list(_of_listed(listed, found.estimates, intervals)) if listed else []
    except ArchiveError as error:
        raise InputError(
            f"{shown_name(path)}: this cannot be verified, since {error}. Ask for a bundle as "
            "“reportgen appendix -o FILE.zip” writes it."
        ) from None
    wrong = list(_of_estimates(stated.estimates, found.estimates, intervals))
    differences = (
        *wrong,
        *_of_matrices(stated.matrices, found.matrices),
        # Where results.json differs, its copy would only repeat that.
        *(() if wrong else misprinted),
        *changed,
    )
    cells = sum(len(row) for matrix in found.matrices for row in matrix.counts)
    return Verification(len(found.estimates), cells, manifest.made_with, differences)


def _without_wrapper(members: dict[str, bytes]) -> dict[str, bytes]:
    """A bundle that was unpacked and zipped again lies inside a folder."""
    inner = (name for name in members if f"/{name}".endswith(f"/{layout.MANIFEST}"))
    folder = min(inner, key=len, default="").removesuffix(layout.MANIFEST)
    return {
        name.removeprefix(folder): content
        for name, content in members.items()
        if not name.startswith("__MACOSX/") and not name.endswith(".DS_Store")
    }


def _manifest(members: Mapping[str, bytes]) -> layout.Manifest:
    stated = record(members, layout.MANIFEST, layout.Version).format
    if not 1 <= stated <= layout.FORMAT:
        raise ArchiveError(
            f"its format is {stated}, and this release knows those up to {layout.FORMAT}; a newer "
            "reportgen may open it"
        )
    return record(members, layout.MANIFEST, layout.Manifest)


def _recomputed(study: Study) -> ResultsRecord:
    try:
        return ResultsRecord.model_validate_json(results_json(analyse(study)))
    # The analysis expects a study that a reader made, and an edited one can be wrong in any way.
    except (ArithmeticError, LookupError, MemoryError, ValueError) as error:
        raise ArchiveError(f"its data and settings do not fit together ({error})") from None


def _changed_files(members: Mapping[str, bytes], checksums: Mapping[str, str]) -> Iterator[str]:
    for name in sorted({*members, *checksums} - {layout.MANIFEST}):
        if name not in members or name not in checksums:
            yield f"{name}: {'added' if name in members else 'removed'} after the bundle was made"
        elif sha256(members[name]).hexdigest() != checksums[name]:
            yield f"{name}: changed after the bundle was made"


def _of_estimates(
    stated: Sequence[EstimateRecord], found: Sequence[EstimateRecord], settings: IntervalSettings
) -> Iterator[str]:
    unmatched = {estimate.id: estimate for estimate in found}
    for claim in stated:
        if actual := unmatched.pop(claim.id, None):
            yield from (f"{claim.id}: {fault}" for fault in _faults(claim, actual, settings))
        else:
            yield f"{claim.id}: stated, but the data give no such estimate, or only one"
    yield from (f"{name}: the data give this estimate, but it is not stated" for name in unmatched)


def _of_listed(
    listed: CheckedCsv, found: Sequence[EstimateRecord], settings: IntervalSettings
) -> Iterator[str]:
    """The numbers in estimates.csv, which is what most readers open."""
    keys, by_id = ("value", "low", "high"), {estimate.id: estimate for estimate in found}
    for name, *cells in zip(*map(listed.texts, ("id", *keys)), strict=True):
        if actual := by_id.get(name):
            claim = actual.model_copy(update=dict(zip(keys, map(_value, cells), strict=True)))
            for fault in _faults(claim, actual, settings):
                yield f"{listed.name}, {name}: {fault}"
        else:
            yield f"{listed.name}, {name}: the data give no such estimate"


def _value(cell: str) -> float | str | None:
    try:
        return float(cell)
    except ValueError:
        return cell or None


def _faults(
    claim: EstimateRecord, actual: EstimateRecord, settings: IntervalSettings
) -> Iterator[str]:
    stated, found = claim.model_dump(warnings=False), actual.model_dump()
    slack = _slack(actual, settings)
    for key in {**found, **stated}:
        said, got = stated.get(key), found.get(key)
        if isinstance(said, float) and isinstance(got, float):
            room = slack if key in ("low", "high") else 0
            same = math.isclose(said, got, rel_tol=ROUNDING, abs_tol=room + ROUNDING / 1000)
        else:
            same = said == got or key in _WORDING
        if not same:
            yield f"{key} is stated as {_shown(said)}, but recomputed as {_shown(got)}"


def _slack(actual: EstimateRecord, settings: IntervalSettings) -> float:
    """How far an end of the interval may lie from that of another run, with other random draws."""
    if (
        actual.interval not in _SIMULATED
        or actual.value is None
        or actual.low is None
        or actual.high is None
    ):
        return 1000 * ROUNDING
    tail, normal = (1 - settings.confidence) / 2, NormalDist()
    z = normal.inv_cdf(1 - tail)
    spread = max(actual.value - actual.low, actual.high - actual.value) / z
    error = spread * math.sqrt(2 * tail * (1 - tail) / settings.resamples) / normal.pdf(z)
    # Resampled counts move in steps of one item.
    step = 1 / max(actual.n, 1) if actual.interval == "percentile" else 0
    return STANDARD_ERRORS * error + step


def _shown(value: object) -> str:
    return "none" if value is None else f"{value:.10g}" if isinstance(value, float) else str(value)


def _of_matrices(stated: Sequence[MatrixRecord], found: Sequence[MatrixRecord]) -> Iterator[str]:
    for number, (claim, actual) in enumerate(zip_longest(stated, found), 1):
        scope = (actual or claim).model_dump(exclude=set(MatrixRecord.model_fields))
        about = ", ".join(f"{key} {said}" for key, said in scope.items())
        if not (claim and actual and _same_matrix(claim, actual)):
            yield f"matrix {number} ({about}): the stated counts are not those of the data"


def _same_matrix(claim: MatrixRecord, actual: MatrixRecord) -> bool:
    def outline(matrix: MatrixRecord) -> object:
        return matrix.model_dump(exclude={"counts"}), list(map(len, matrix.counts))

    return outline(claim) == outline(actual) and np.allclose(claim.counts, actual.counts, ROUNDING)
