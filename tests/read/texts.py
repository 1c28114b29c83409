"""Small files of words and spans, written from a short notation."""

import json
from pathlib import Path

from reportgen.publish.report import compute
from reportgen.read import Options, read_study


def conllu(*sentences):
    """Each word is FORM/HEAD/RELATION/UPOS, of which the last two may be left out.

    FORM=N opens a multiword token of N words, and ~FORM is an empty node.
    """
    lines = []
    for sentence in sentences:
        number = 1
        for word in sentence.split():
            form, _, size = word.partition("=")
            if size:
                cells = [f"{number}-{number + int(size) - 1}", form]
            elif word.startswith("~"):
                cells = [f"{number - 1}.1", word[1:]]
            else:
                given = word.split("/")
                form, head, relation, upos = given + ["", "", "dep", "_"][len(given) :]
                lemma = "_" if upos == "_" else form.lower()
                cells = [str(number), form, lemma, upos, "_", "_", head, relation]
                number += 1
            lines.append("\t".join(cells + ["_"] * (10 - len(cells))))
        lines.append("")
    return "\n".join(lines) + "\n"


def bio(*sentences):
    """A line per word, with a tab for each slash."""
    return "".join(own.replace(" ", "\n").replace("/", "\t") + "\n\n" for own in sentences)


def jsonl(*documents):
    """Each document is its text, followed by its spans as (start, end, label)."""
    return "".join(
        json.dumps({"id": n, "text": text, "label": spans}) + "\n"
        for n, (text, *spans) in enumerate(documents, 1)
    )


def put(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content.encode())
    return list(files)


def scored(gold, predicted, suffix, **options):
    first, second = put({f"gold.{suffix}": gold, f"m.{suffix}": predicted})
    return compute([], Options(gold=first, predictions=(second,), **options))


def compared(files):
    """The results of a study file among these, or else of all of them as coders."""
    names = put(files)
    return compute(["study.yml"] if "study.yml" in names else names, Options())


def spans_read(*inputs):
    """Each rater's spans, as the text that they cover and their label."""
    study = read_study(inputs)
    labels, texts = study.spans.scheme.labels, study.items.texts
    return {
        own.rater.name: [
            (texts[document][start:end], labels[label])
            for document, start, end, label in zip(
                own.document, own.start, own.end, own.label, strict=True
            )
        ]
        for own in study.spans.markings
    }


def estimate(results, metric, variable=None, coders=None, **narrowing):
    (found,) = (
        e
        for e in results.estimates
        if (e.metric, e.scope.narrowing) == (metric, narrowing)
        and variable in (None, e.scope.variable)
        and (e.scope.sole_pair or e.scope.coders == coders)
    )
    return found


def value(results, metric, variable=None, **scope):
    return estimate(results, metric, variable, **scope).value


def notices(results):
    return {notice.code: vars(notice) for notice in results.notices}
