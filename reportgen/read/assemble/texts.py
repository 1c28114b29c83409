"""From files of tagged words or marked spans to a study."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from reportgen import progress
from reportgen.model.notices.base import AtRows, Notice
from reportgen.model.study import SourceAccount, Study
from reportgen.read.align.omissions import once_each
from reportgen.read.assemble import spans, words
from reportgen.read.assemble.assembly import declared_model, rounds_of
from reportgen.read.config.request import Request
from reportgen.read.config.sources import TextFile
from reportgen.read.content.keys import grouped
from reportgen.read.content.texts import BLANK, AnnotatedTexts
from reportgen.read.layout.text_raters import assign


def assemble(files: Sequence[TextFile], request: Request) -> Study:
    task = request.stated_task
    holding = [file.content for file in files if file.content.passages]
    of_spans = task == "spans" or (not task and any(file.holds == "spans" for file in holding))
    wanted = "spans" if of_spans else "tagged words"
    for content in holding:
        if content.holds != wanted:
            raise content.place.error(
                f"the file holds {content.holds}, but the study is of {wanted}. Give files of "
                'one kind, and check "task" in study.yml.'
            )
    contributions = assign(files, request)
    if len(contributions) < 2:
        raise files[0].source.place.error(
            "there is nothing to compare, as all that was read is one annotation. Add another "
            "coder's files, or --gold and --pred. If the columns of one file are different "
            'raters, name them under "header" in study.yml, as in [text, gold, pred].'
        )
    progress.report("Aligning texts")
    raters = {r: once_each([one.passages for one in given]) for r, given in contributions.items()}
    used = [one.content for given in contributions.values() for one in given]
    study = (
        spans.make_study(raters, used, request) if of_spans else words.make_study(raters, request)
    )
    if task == "dependencies" and not study.trees:
        raise request.place.error(
            '"task: dependencies" needs trees from two raters, in CoNLL-U with the column HEAD '
            'filled in. Write "task: tokens" to compare tags alone.'
        )
    notices = [notice for file in files for notice in _added_up(file.content.notices)]
    sources = grouped(
        (rater.name, contribution.file.source)
        for rater in contributions
        for contribution in contributions[rater]
        if rater.role == "model"
    )
    everyone = assign(files, replace(request, coders=None)) if request.coders else ()
    accounts = tuple(_accounts(files))
    # Passages refer back to their files, and so would wait for the garbage collector.
    for content in holding:
        content.passages.clear()
    return replace(
        study,
        rounds=rounds_of(contributions),
        models=tuple(declared_model(name, sources[name], request.folder) for name in sources),
        sources=accounts,
        notices=(*notices, *study.notices),
        other_coders=tuple(rater.name for rater in everyone if rater not in contributions),
    )


def _added_up(notices: Iterable[Notice]) -> list[Notice]:
    """One notice for all that differ only in their count and line."""
    merged: dict[str, Notice] = {}
    for notice in notices:
        key = repr(replace(notice, count=0, row=0) if isinstance(notice, AtRows) else notice)
        if isinstance(earlier := merged.get(key), AtRows) and isinstance(notice, AtRows):
            notice = replace(earlier, count=earlier.count + notice.count)
        merged[key] = notice
    return list(merged.values())


def _accounts(files: Sequence[TextFile]) -> Iterator[SourceAccount]:
    """A rater's folder with a file for each document is accounted for as a whole."""
    together = grouped(
        (file.source.path.parent if file.source.owner or file.content.one_of_many else file, file)
        for file in files
    )
    for group in together.values():
        contents, name = [file.content for file in group], group[0].content.place.file
        checksums = sorted(c for f in group for c in (f.checksum, *f.content.other_checksums))
        if len(checksums) > 1:
            folder = PurePosixPath(name).parent.name and PurePosixPath(name).parent
            name = f"{folder or group[0].source.path.absolute().parent.name}/"
            checksums = [hashlib.sha256("".join(f"{c}\n" for c in checksums).encode()).hexdigest()]
        yield SourceAccount(
            file=name,
            sheet=None,
            format=group[0].format,
            checksum=checksums[0],
            columns=tuple(dict.fromkeys(c for content in contents for c in content.columns)),
            rows=sum(content.rows for content in contents),
            skipped=dict(sum((content.skipped for content in contents), Counter[str]())),
            ratings=sum(map(_labels_in, contents)),
            blanks=0,
        )


def _labels_in(content: AnnotatedTexts) -> int:
    passages = [one for of_rater in content.passages.values() for one in of_rater]
    marked = sum(len(one.spans) + len(one.answers) for one in passages)
    columns = (cells for one in passages for cells in one.tags.values())
    return marked + sum(len(cells) - cells.count(BLANK) - cells.count("") for cells in columns)
