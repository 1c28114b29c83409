"""Writing small inputs, and seeing a study as plain values."""

import json
import re
from dataclasses import fields
from pathlib import Path

import pytest
import xlsxwriter

from reportgen.model.errors import InputError
from reportgen.read import Options, read_study


def write(files):
    """Write text, bytes, a workbook's sheets, JSON Lines or JSON into the working folder."""
    for name, content in files.items():
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str | bytes):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        elif path.suffix == ".xlsx":
            with xlsxwriter.Workbook(path, {"default_date_format": "d-mmm"}) as book:
                for title, rows in content.items():
                    sheet = book.add_worksheet(title)
                    for number, row in enumerate(rows):
                        sheet.write_row(number, 0, row)
        else:
            lines = content if path.suffix == ".jsonl" else [content]
            path.write_text("\n".join(map(json.dumps, lines)), encoding="utf-8")


def read(files, study=None, **options):
    """Read the files as the study file says, or else those that no option names."""
    write(files)
    if study is not None:
        write({"study.yml": study})
        return read_study(["study.yml"], Options(**options))
    named = [options.get("gold"), *(p.split("=")[-1] for p in options.get("predictions", ()))]
    return read_study([name for name in files if name not in named], Options(**options))


def refusal(files, study=None, **options):
    with pytest.raises(InputError) as error:
        read(files, study, **options)
    return str(error.value)


def given(study, variable=0):
    """Each rater's labels in the items' order, with . for none and ! for an invalid reply."""
    ratings = study.variables[variable].ratings
    names = [*ratings.scheme.labels, "!", "."]
    return {
        "/".join(filter(None, [rater.name, rater.round, rater.run])): " ".join(
            names[label] for label in ratings.column(code)
        )
        for code, rater in enumerate(ratings.raters)
    }


def stated_fields(notice):
    """Without those that have their default."""
    found = ((one, getattr(notice, one.name)) for one in fields(notice))
    return {one.name: value for one, value in found if value not in (one.default, {})}


def notices(study):
    return {notice.code: stated_fields(notice) for notice in study.notices}


def roles(study, source=0):
    return [role for _, role in study.sources[source].columns]


def advice(message):
    """The study files that a refusal prints."""
    return re.split(r"\n\n(?=# \d\. )", message)[1:]
