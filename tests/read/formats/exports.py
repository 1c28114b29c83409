"""Records as annotation tools export them, and a study's notices by what they count."""

TEXTS = ["The soup was cold.", "Trains may be late.", "She perhaps forgot.", "It is blue."]


def result(control, name, value, **region):
    fields = {"id": str(region)} if region else {}
    return fields | {
        "from_name": name,
        "to_name": "text",
        "type": control,
        "value": region | {control: value},
    }


def choice(name, *values, **region):
    return result("choices", name, list(values), **region)


def region(start, end, label, name="label"):
    return result("labels", name, [label], start=start, end=end)


def annotation(who, *results, **fields):
    return {"completed_by": who, "result": results} | fields


def task(number, *annotations, **data):
    data = data or {"text": TEXTS[number % len(TEXTS)]}
    return {"id": number, "data": data, "annotations": annotations}


def unscored(study):
    return {
        getattr(notice, "kind", None) or notice.variable: notice.count
        for notice in study.notices
        if notice.code.startswith("unscored-")
    }


def codes(study):
    return [notice.code for notice in study.notices]


def marked(study):
    """Each rater's spans, as the text that they cover and their label."""
    labels, texts = study.spans.scheme.labels, study.items.texts
    return {
        one.rater.name: [
            f"{texts[document][start:end]}/{labels[label]}"
            for document, start, end, label in zip(
                one.document, one.start, one.end, one.label, strict=True
            )
        ]
        for one in study.spans.markings
    }
