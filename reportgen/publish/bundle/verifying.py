"""Recomputes a bundle's numbers from its data, and names what differs."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from statistics import NormalDist

import numpy as np

from reportgen import progress
from reportgen.analysis.core.results import StudyResults
from reportgen.analysis.driver import analyse
from reportgen.model.errors import InputError
from reportgen.model.settings import IntervalSettings
from reportgen.model.study import Study
from reportgen.publish.archive import ArchiveError, unpacked, unzipped
from reportgen.publish.bundle import layout
from reportgen.publish.bundle.corrections import corrections
from reportgen.publish.bundle.data import load_study
from reportgen.publish.bundle.layout import EstimateRecord, MatrixRecord, ResultsRecord
from reportgen.publish.bundle.packing import documents
from reportgen.publish.bundle.proofreading import Proof, proofread
from reportgen.publish.bundle.sheets import CheckedCsv, Members, record
from reportgen.publish.bundle.statements import statements
from reportgen.read.files.text import is_file, shown_name
from reportgen.render.appendix import render_appendix
from reportgen.render.downloads import results_json, versions

ROUNDING = 1e-9
STANDARD_ERRORS = 4
# A jackknife draws blocks in a large study, and is never narrower than a simulated interval.
_SIMULATED = ("bayesian", "percentile", "jackknife")
_LITTER = (".DS_Store", "Thumbs.db", "desktop.ini")
_WORDING = ("caveat", "undefined")


@dataclass(frozen=True)
class Verification:
    """How much of a bundle was recomputed, and each way in which it differs."""

    estimates: int
    cells: int
    made_with: Mapping[str, str]
    differences: tuple[str, ...]
    remarks: tuple[str, ...]
    proof: Proof


def verify(path: Path) -> Verification:
    """Of a zip or its unpacked folder. What is no bundle, or a broken one, raises `InputError`."""
    try:
        progress.report("Reading the bundle")
        members = _without_wrapper(_files(path))
        manifest = _manifest(members)
        stated, study = record(members, layout.RESULTS, ResultsRecord), load_study(members)
        changed = list(_changed_files(members, manifest.sha256))
        listed = CheckedCsv.of(members, layout.ESTIMATES) if layout.ESTIMATES in members else None
        members = {name: data for name, data in members.items() if not name.startswith("data/")}
        results, fresh = _recomputed(study)
        intervals = study.settings.intervals
        misprinted = list(_of_listed(listed, fresh.estimates, intervals)) if listed else []
    except ArchiveError as error:
        raise InputError(
            f"{shown_name(path)}: this cannot be verified, since {error}. Ask for a bundle as "
            "“reportgen appendix -o FILE.zip” writes it."
        ) from None
    same_release = manifest.made_with.get("reportgen") == versions()["reportgen"]
    is_current = manifest.complete and same_release
    ids = {estimate.id for estimate in stated.estimates}
    checked = [estimate for estimate in fresh.estimates if is_current or estimate.id in ids]
    wrong = [
        *_of_estimates(stated.estimates, checked, intervals),
        *_of_matrices(stated.matrices, fresh.matrices, is_current),
    ]
    # Where results.json differs, its copies would only repeat that.
    proof = Proof() if wrong else _proofread(members, results, stated, fresh)
    remarks = proof.remarks
    if added := len(fresh.estimates) - len(checked):
        remarks.append(f"This release computes more estimates than the bundle states: {added:,}.")
    remarks += () if wrong else corrections(results, ids)
    return Verification(
        estimates=len(checked),
        cells=sum(len(row) for matrix in stated.matrices for row in matrix.counts),
        made_with=manifest.made_with,
        differences=(*(wrong or misprinted), *proof.differences, *changed),
        remarks=tuple(remarks),
        proof=proof,
    )


def _files(path: Path) -> dict[str, bytes]:
    if is_file(path):
        return unzipped(path)
    if not path.is_dir():
        raise ArchiveError("there is no such file or folder")
    # A program that unpacks a zip often makes one more folder around its files.
    for manifest in (*path.glob(layout.MANIFEST), *sorted(path.glob(f"*/{layout.MANIFEST}"))):
        return unpacked(manifest.parent)
    raise ArchiveError(f"it holds no {layout.MANIFEST}")


def _proofread(
    members: Members, results: StudyResults, stated: ResultsRecord, fresh: ResultsRecord
) -> Proof:
    if not any(statements(members)):
        return proofread(members, {}, (), ())
    progress.report("Checking the appendix")
    by_id = {estimate.id: estimate for estimate in fresh.estimates}
    pairs = [
        (said, actual)
        for claim in stated.estimates
        for key in ("value", "low", "high")
        if (said := getattr(claim, key)) is not None
        and (actual := getattr(by_id[claim.id], key)) is not None
    ]
    moved = [pair for pair in pairs if not math.isclose(*pair, abs_tol=ROUNDING)]
    numbers = [*(number for pair in pairs for number in pair), *_worked_numbers(results)]
    return proofread(members, documents(render_appendix(results)), numbers, moved)


def _worked_numbers(results: StudyResults) -> Iterator[float]:
    """Another release may show the working of another estimate, and so other interim results."""
    for layer in results.main:
        for evaluation in layer.leading:
            steps = evaluation.headline.steps if evaluation.headline else ()
            yield from (equation.result for step in steps for equation in step.equations)


def _without_wrapper(members: dict[str, bytes]) -> dict[str, bytes]:
    """A bundle that was unpacked and zipped again lies inside a folder."""
    inner = (name for name in members if f"/{name}".endswith(f"/{layout.MANIFEST}"))
    folder = min(inner, key=len, default="").removesuffix(layout.MANIFEST)
    return {
        name.removeprefix(folder): content
        for name, content in members.items()
        if not name.startswith("__MACOSX/") and not name.endswith(_LITTER)
    }


def _manifest(members: Members) -> layout.Manifest:
    stated = record(members, layout.MANIFEST, layout.Version).format
    if not 1 <= stated <= layout.FORMAT:
        raise ArchiveError(
            f"its format is {stated}, and this release knows those up to {layout.FORMAT}; a newer "
            "reportgen may open it"
        )
    return record(members, layout.MANIFEST, layout.Manifest)


def _recomputed(study: Study) -> tuple[StudyResults, ResultsRecord]:
    try:
        results = analyse(study)
        return results, ResultsRecord.model_validate_json(results_json(results))
    # The analysis expects a study that a reader made, and an edited one can be wrong in any way.
    except (ArithmeticError, LookupError, MemoryError, ValueError) as error:
        raise ArchiveError(f"its data and settings do not fit together ({error})") from None


def _changed_files(members: Members, checksums: Mapping[str, str]) -> Iterator[str]:
    for name in sorted({*members, *checksums} - {layout.MANIFEST}):
        if name not in members or name not in checksums:
            yield f"{name}: {'added' if name in members else 'removed'} after the bundle was made"
        elif sha256(members[name]).hexdigest() != checksums[name]:
            yield f"{name}: changed after the bundle was made"


def _of_estimates(
    stated: Sequence[EstimateRecord], fresh: Sequence[EstimateRecord], settings: IntervalSettings
) -> Iterator[str]:
    unmatched = {estimate.id: estimate for estimate in fresh}
    for claim in stated:
        if actual := unmatched.pop(claim.id, None):
            yield from (f"{claim.id}: {fault}" for fault in _faults(claim, actual, settings))
        else:
            yield f"{claim.id}: stated, but the data give no such estimate, or only one"
    yield from (f"{name}: the data give this estimate, but it is not stated" for name in unmatched)


def _of_listed(
    listed: CheckedCsv, fresh: Sequence[EstimateRecord], settings: IntervalSettings
) -> Iterator[str]:
    """The numbers in estimates.csv, which is what most readers open."""
    keys, by_id = ("value", "low", "high"), {estimate.id: estimate for estimate in fresh}
    for name, *cells in zip(listed.texts("id"), *map(listed.values, keys), strict=True):
        if actual := by_id.get(name):
            claim = actual.model_copy(update=dict(zip(keys, cells, strict=True)))
            for fault in _faults(claim, actual, settings):
                yield f"{listed.name}, {name}: {fault}"
        else:
            yield f"{listed.name}, {name}: the data give no such estimate"


def _faults(
    claim: EstimateRecord, actual: EstimateRecord, settings: IntervalSettings
) -> Iterator[str]:
    stated, fresh = claim.model_dump(warnings=False), actual.model_dump()
    slack = dict.fromkeys(("low", "high"), _slack(actual, settings))
    # Here the value itself comes from random draws, and `n` is the size that was simulated.
    if actual.interval == "simulation" and actual.low is not None and actual.high is not None:
        slack = dict.fromkeys(("value", "low", "high"), actual.high - actual.low)
        stated["n"] = fresh["n"]
    for key in {**fresh, **stated}:
        said, got = stated.get(key), fresh.get(key)
        if isinstance(said, float) and isinstance(got, float):
            room = slack.get(key, 0)
            same = math.isclose(said, got, rel_tol=ROUNDING, abs_tol=room + ROUNDING / 1000)
        else:
            same = said == got or key in _WORDING
        if not same:
            yield f"{key} is stated as {_shown(said)}, but recomputed as {_shown(got)}"


def _slack(actual: EstimateRecord, settings: IntervalSettings) -> float:
    """How far an end of the interval may lie from that of another run, with other random draws."""
    value, low, high = actual.value, actual.low, actual.high
    if actual.interval not in _SIMULATED or value is None or low is None or high is None:
        return 1000 * ROUNDING
    tail, normal = (1 - settings.confidence) / 2, NormalDist()
    z = normal.inv_cdf(1 - tail)
    spread = max(value - low, high - value) / z
    error = spread * math.sqrt(2 * tail * (1 - tail) / settings.resamples) / normal.pdf(z)
    # Resampled counts move in steps of one item.
    step = 1 / max(actual.n, 1) if actual.interval == "percentile" else 0
    return STANDARD_ERRORS * error + step


def _shown(value: object) -> str:
    return "none" if value is None else f"{value:.10g}" if isinstance(value, float) else str(value)


def _of_matrices(
    stated: Sequence[MatrixRecord], fresh: Sequence[MatrixRecord], all_are_stated: bool
) -> Iterator[str]:
    def about(matrix: MatrixRecord) -> str:
        scope = matrix.model_dump(exclude=set(MatrixRecord.model_fields))
        return ", ".join(f"{key} {said}" for key, said in scope.items())

    for number, claim in enumerate(stated, 1):
        if not any(about(claim) == about(one) and _same_matrix(claim, one) for one in fresh):
            yield f"matrix {number} ({about(claim)}): the stated counts are not those of the data"
    listed = set(map(about, stated))
    for number, actual in enumerate(fresh, 1):
        if all_are_stated and about(actual) not in listed:
            yield f"matrix {number} ({about(actual)}): the data give it, but it is not stated"


def _same_matrix(claim: MatrixRecord, actual: MatrixRecord) -> bool:
    def outline(matrix: MatrixRecord) -> object:
        return matrix.model_dump(exclude={"counts"}), list(map(len, matrix.counts))

    return outline(claim) == outline(actual) and np.allclose(claim.counts, actual.counts, ROUNDING)
