"""The names by which columns and sheets are recognised, as `spelling.keyword` writes them."""

import re

from reportgen.read.content.spelling import keyword

# Where a table has several names of one role, the earlier one gets it.
ROLE_NAMES = {
    "id": ("custom_id", "id", "item_id", "item"),
    "text": ("text", "sentence"),
    "coder": (
        *("coder", "annotator", "rater", "worker"),
        *("coder_id", "annotator_id", "rater_id", "worker_id", "workerid"),
    ),
    "split": ("split",),
    "round": ("round",),
    "run": ("run",),
    "note": ("note", "notes", "reason", "comment", "comments", "remarks"),
    "group": ("group", "doc", "document", "doc_id", "document_id"),
    "subset": ("subset",),
}
LABEL_NAMES = ("label", "rating", "code", "labels")
GOLD_NAMES = (
    *("gold", "final", "adjudicated", "gold_label", "final_label", "final_code", "gold_standard"),
    *("ground_truth", "true_label"),
)
MODEL_NAMES = ("pred", "prediction", "predicted", "predicted_label", "pred_label")
REPLY_NAMES = ("reply", "response", "output", "answer", "completion")
GENERIC_NAMES = (*LABEL_NAMES, *MODEL_NAMES, *REPLY_NAMES)
SENSE_WORD_NAMES = ("lemma", "word")

KNOWN_NAMES = frozenset(
    [name for names in ROLE_NAMES.values() for name in names]
    + [*LABEL_NAMES, *GOLD_NAMES, *MODEL_NAMES]
)

SPLIT_NAMES = ("train", "training", "dev", "development", "val", "valid", "validation", "test")
TOTAL_NAMES = ("total", "totals", "sum", "all", "σ", "∑", "grand_total", "mean", "average")

LIKE_A_CODER = re.compile(
    r"(^|_)(coder|annotator|rater|worker|judge|labell?er|reviewer|expert|marker|observer)"
    r"([a-z]?|\d+)($|_)|^(r|c|a|ann|label|rating|code)_?\d+$|^(label|rating|code)_[a-z]$|^[a-f]$"
)
LIKE_A_STATISTIC = re.compile(
    r"(\S+_)?(agreements?|disagreements?|kappa|alpha|κ|α)|sd|std|stdev|median|min|max|count|n|%"
)
LIKE_A_MODEL = re.compile(r"^pred(iction)?_.|._pred(iction)?$")
LIKE_A_MODELS_NAME = re.compile(
    r"(^|_)(gpt|chatgpt|llm|llama|gemini|gemma|mistral|qwen|deepseek|bert|roberta|model)(\d|_|$)"
    r"|(^|_)claude_?(\d|opus|sonnet|haiku)|shot$"
)
LIKE_AN_ID = re.compile(r"(^|_)(id|uid|uuid|idx|index|no|nr|num|number|key|#)$")
# Neither of these keeps a column from being a coder's: see `layout.shapes.candidates`.
LIKE_A_MEASURE = re.compile(
    r"(^|_)(prob|probability|logprob|diff|difference|mean|average|avg|median|sum|total|count|length"
    r"|len|words|tokens|chars|year|date|time|timestamp|duration|seconds|age|page|line|paragraph"
    r"|position|order|batch|version|semester|term|cohort|week|session)$"
)
LIKE_METADATA = re.compile(
    LIKE_A_MEASURE.pattern
    + r"|(^|_)(conf|confidence|certainty|difficulty|(dis)?agree(d|ment)?|match|same|correct|checked"
    r"|done|flag|unsure|majority|consensus|resolved|adjudication|truth|genre|gender|notes?"
    r"|comments?|reason|reasoning|rationale|explanation)$"
    r"|^(gold|final|adjudicated|(dis)?agree(d|ment)?|match|same)_"
)
UNNAMED = re.compile(r"(column_\d+|unnamed_\d+|)")
DEFAULT_SHEET = re.compile(r"(sheet|tabelle|feuille?|hoja|foglio|blad|planilha|シート|工作表)_?\d*")


def in_words(name: str) -> str:
    """A name's keyword, with `sentenceID` in two words."""
    return keyword(re.sub(r"(?<=[a-z])(?=I[Dd]$)", "_", name))
