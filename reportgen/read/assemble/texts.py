"""The stages of reading words or spans, from a request to a study."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from reportgen import progress
from reportgen.model.notice import Notice
from reportgen.model.ratings import Rater
from reportgen.model.study import Model, SourceAccount, Study, Task
from reportgen.read.assemble import spans as documents
from reportgen.read.assemble import words
from reportgen.read.assemble.authored import declared_model
from reportgen.read.config.request import Request
from reportgen.read.config.sources import OpenFile, Source
from reportgen.read.content.texts import AnnotatedTexts
from reportgen.read.formats.tagged import detection as formats
from reportgen.read.formats.tagged.treebank import BLANK
from reportgen.read.layout.text_raters import Contribution, TextFile, assign

TASKS = ("tokens", "dependencies", "spans")


def applies(request: Request, sources: Sequence[Source]) -> bool:
    task = _stated_task(request)
    return task in TASKS if task else any(map(formats.is_structured, sources))


def _stated_task(request: Request) -> Task | None:
    return request.spec.task if "task" in request.spec.model_fields_set else None


def make_study(request: Request, sources: Sequence[Source]) -> Study:
    files, task = list(_read(sources, request)), _stated_task(request)
    of_spans = task == "spans" or (not task and any(file.reading.documents for file in files))
    for file in files:
        if file.reading.sentences if of_spans else file.reading.documents:
            held, wanted = ("tagged words", "spans") if of_spans else ("spans", "tagged words")
            raise file.reading.place.error(
                f"the file holds {held}, but the study is of {wanted}. Give files of one kind, "
                'and check "task" in study.yml.'
            )
    shares = assign(files, request)
    if len(shares) < 2:
        raise files[0].source.place.error(
            "there is nothing to compare, as all that was read is one annotation. Add another "
            "coder's files, or --gold and --pred. If the columns of one file are different "
            'raters, name them under "header" in study.yml, as in [text, gold, pred].'
        )
    progress.report("Aligning texts")
    study = (documents if of_spans else words).make_study(shares, request)
    if task == "dependencies" and not study.trees:
        raise request.place.error(
            '"task: dependencies" needs trees from two raters, in CoNLL-U with the column HEAD '
            'filled in. Write "task: tokens" to compare tags alone.'
        )
    notices = {repr(n): n for file in files for n in _added_up(file.reading.notices)}.values()
    by_role = sorted(shares, key=lambda rater: rater.role != "coder")
    return replace(
        study,
        rounds=tuple(dict.fromkeys(rater.round for rater in by_role if rater.round)),
        models=tuple(_models(shares, request)),
        sources=tuple(_accounts(files)),
        notices=(*notices, *study.notices),
    )


def _read(sources: Sequence[Source], request: Request) -> Iterator[TextFile]:
    sources = list(filter(formats.is_annotation, sources)) or sources
    task, features = _stated_task(request), formats.webanno_features(sources)
    for source in progress.track(sources, "Reading files"):
        file = OpenFile(source)
        name = formats.format_of(file)
        reading = formats.read(source, file, name, task, request.spec.variables, features)
        yield TextFile(source, name, file.checksum, reading)


def _added_up(notices: Iterable[Notice]) -> list[Notice]:
    """One notice for all that differ only in their count and line."""
    found: dict[str, Notice] = {}
    for notice in notices:
        key = repr((notice.code, {**notice.fields, "count": 0, "row": 0}))
        if earlier := found.get(key):
            count = earlier.fields["count"] + notice.fields["count"]
            notice = Notice(notice.code, {**earlier.fields, "count": count})
        found[key] = notice
    return list(found.values())


def _models(shares: Mapping[Rater, Sequence[Contribution]], request: Request) -> Iterator[Model]:
    models = [rater for rater in shares if rater.role == "model"]
    for name in dict.fromkeys(rater.name for rater in models):
        specs = [s.file.source.spec for r in models if r.name == name for s in shares[r]]
        yield declared_model(name, specs, request.folder)


def _accounts(files: Sequence[TextFile]) -> Iterator[SourceAccount]:
    """A rater's folder with a file for each document is accounted for as a whole."""
    together: dict[object, list[TextFile]] = {}
    for file in files:
        by_folder = file.source.owner or file.format == "brat"
        together.setdefault(file.source.path.parent if by_folder else file, []).append(file)
    for own in together.values():
        readings, name = [file.reading for file in own], own[0].reading.place.file
        checksums = sorted(c for f in own for c in (f.checksum, *f.reading.other_checksums))
        if len(checksums) > 1:
            folder = PurePosixPath(name).parent.name and PurePosixPath(name).parent
            name = f"{folder or own[0].source.path.absolute().parent.name}/"
            checksums = [hashlib.sha256("".join(f"{c}\n" for c in checksums).encode()).hexdigest()]
        yield SourceAccount(
            file=name,
            sheet=None,
            format=own[0].format,
            checksum=checksums[0],
            columns=tuple(dict.fromkeys(c for reading in readings for c in reading.columns)),
            rows=sum(reading.rows for reading in readings),
            skipped=dict(sum((reading.skipped for reading in readings), Counter[str]())),
            ratings=sum(map(_labels_in, readings)),
            blanks=0,
        )


def _labels_in(reading: AnnotatedTexts) -> int:
    spans = sum(len(one.spans) for own in reading.documents.values() for one in own)
    columns = (c for own in reading.sentences.values() for one in own for c in one.tags.values())
    return spans + sum(len(cells) - cells.count(BLANK) - cells.count("") for cells in columns)
