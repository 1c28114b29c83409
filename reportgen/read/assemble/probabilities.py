"""From the numbers beside a model's replies to each run's probabilities."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import compress

import numpy as np

from reportgen.model.arrays import Floats, Ints
from reportgen.model.notices.base import Notice
from reportgen.model.notices.probabilities import (
    ProbabilityOfOneLabel,
    UnknownProbabilities,
    UnlikelyReplies,
    UnusableProbabilities,
)
from reportgen.model.ratings import Probabilities, Rater
from reportgen.model.scheme import Scheme
from reportgen.read.align.rows import Rows
from reportgen.read.assemble.judgements import CodedJudgements, Judgements
from reportgen.read.content.spelling import fold, keyword
from reportgen.read.files.place import listed, quoted
from reportgen.read.labels.probabilities import (
    LabelProbabilities,
    confidence_in,
    confidences,
    numbers_in,
)
from reportgen.read.labels.vocabulary import Vocabulary
from reportgen.read.layout.draft import CONFIDENCE, LABEL, PROBABILITIES
from reportgen.read.layout.sheets import LabelSheet

UNLIKELY = 0.1
TELLING_REPLIES = 3


def _stated(sheet: LabelSheet) -> LabelProbabilities | None:
    columns, table = sorted(sheet.layout.columns(PROBABILITIES)), sheet.table
    headings, cells = [table.names[i] for i in columns], [table.columns[i] for i in columns]
    return LabelProbabilities.of(headings, cells) if columns else None


def with_other_labels(rows: Rows, given: Judgements, vocabulary: Vocabulary) -> Judgements:
    """Where one label's probability is low, the reply is the one other label that people use."""
    others = {}
    for sheet in (one for one in rows.sheets if len(one.layout.columns(PROBABILITIES)) == 1):
        if (stated := _stated(sheet)) and stated.lone:
            cells = given.cell.take(~given.by("model")).distinct
            used = (label for cell in cells for label in vocabulary.labels_in(cell))
            labels = {fold(label): label for label in vocabulary.definitions or used}
            if len(labels) == 2 and labels.pop(fold(vocabulary.meant(stated.labels[0])), ""):
                others[stated.labels[1]] = labels.popitem()[1]
    return replace(given, cell=given.cell.map(lambda c: others.get(c, c))) if others else given


@dataclass
class ProbabilityReader:
    """Reads the probabilities of one variable's replies, and keeps the notices that it raises."""

    rows: Rows
    vocabulary: Vocabulary
    scheme: Scheme
    notices: list[Notice] = field(default_factory=list)

    def by_rater(self, given: CodedJudgements) -> dict[Rater, Probabilities]:
        if self.scheme.level == "set":
            return {}
        given = given.where(given.by("model"))
        pieces: dict[Rater, list[Probabilities]] = defaultdict(list)
        for position in np.unique(self.rows.sheet[given.row]):
            replies = given.where(self.rows.sheet[given.row] == position)
            confidence, shares = self._of_sheet(self.rows.sheets[position], replies)
            usable = np.isfinite(confidence)
            for rater in np.unique(replies.rater[usable]):
                kept = usable & (replies.rater == rater)
                its_shares = None if shares is None else shares[kept]
                piece = Probabilities(replies.item[kept], confidence[kept], its_shares)
                pieces[given.raters[rater]].append(piece)
        return {rater: _joined(of_rater) for rater, of_rater in pieces.items()}

    def _of_sheet(
        self, sheet: LabelSheet, replies: CodedJudgements
    ) -> tuple[Floats, Floats | None]:
        """The confidence of each reply, NaN where none is usable, and the shares."""
        row, cells, label = replies.row - self.rows.spans[sheet].start, replies.cell, replies.label
        where = sheet.table.place.origin
        confidence: Floats
        shares, stated, valid = None, _stated(sheet), label != self.scheme.invalid
        if stated:
            stated = stated.named_as([*self.scheme.labels, *self.vocabulary.spec.aliases])
            shares = stated.shares[row] @ np.eye(len(self.scheme) + 1)[self._codes(sheet, stated)]
            confidence, said = shares[np.arange(len(row)), label], valid
            count = int((confidence < shares[:, :-1].max(axis=1) - 1e-9)[valid].sum())
            if count > UNLIKELY * valid.sum() and not sheet.layout.is_stated(LABEL):
                self.notices.append(UnlikelyReplies(**where, count=count, total=int(valid.sum())))
        elif sheet.has(CONFIDENCE):
            column = sheet.column(CONFIDENCE)
            confidence, said = confidences(numbers_in(column))[row], valid & column.filled[row]
        elif any("{" in cell for cell in cells.values):
            within = np.array([confidence_in(cell, self.vocabulary.name) for cell in cells.values])
            confidence, said = confidences(within[cells.codes]), valid & False
        else:
            return np.full(len(row), np.nan), None
        if len(unusable := row[said & np.isnan(confidence)]):
            first = int(sheet.table.numbers[unusable.min()])
            self.notices.append(UnusableProbabilities(**where, count=len(unusable), row=first))
        if shares is not None:
            return confidence, shares
        confidence = np.where(valid, confidence, np.nan)
        return self._of_one_label(sheet, confidence, label) or (confidence, None)

    def _codes(self, sheet: LabelSheet, stated: LabelProbabilities) -> Ints:
        """The code of each label that has a probability."""
        scheme, place = self.scheme, sheet.table.place
        known = [
            {spell(name): n for n, name in enumerate(scheme.labels)}
            for spell in (str, fold, keyword)
        ]

        def code(name: str) -> int:
            meant = self.vocabulary.meant(name)
            spelt = zip(known, (meant, fold(meant), keyword(meant) or meant), strict=True)
            return next((codes[key] for codes, key in spelt if key in codes), scheme.invalid)

        codes = np.array(list(map(code, stated.labels)))
        named = stated.labels[: 1 if stated.lone else None]
        if (codes[: len(named)] == scheme.invalid).all():
            raise place.error(
                f"it has probabilities for {listed(named)}, but the labels are "
                f"{listed(scheme.labels)}. Name the columns after the labels, map them under "
                '"aliases", or list them under "columns: {ignored: …}" in study.yml.'
            )
        if stated.lone and len(scheme) != 2:
            raise place.error(
                f"it has the probability of {quoted(stated.labels[0])} alone, which is enough only "
                f"with two labels, not {len(scheme):,}. Give a column for each label, or list "
                'this one under "columns: {ignored: …}" in study.yml.'
            )
        if stated.lone:
            return np.array([codes[0], 1 - codes[0]])
        if unknown := list(compress(stated.labels, codes == scheme.invalid)):
            self.notices.append(UnknownProbabilities(**place.origin, labels=unknown))
        return codes

    def _of_one_label(
        self, sheet: LabelSheet, confidence: Floats, label: Ints
    ) -> tuple[Floats, Floats] | None:
        """A classifier of two labels often gives the probability of the positive one."""
        if len(self.scheme) != 2 or sheet.layout.is_stated(CONFIDENCE):
            return None
        for high in (0, 1):
            above, below = (
                confidence[(label == n) & np.isfinite(confidence)] for n in (high, 1 - high)
            )
            enough = len(above) and len(below) >= TELLING_REPLIES
            if enough and above.min() >= below.max() and np.median(below) < 0.5 < above.max():
                where, positive = sheet.table.place.origin, self.scheme.labels[high]
                self.notices.append(ProbabilityOfOneLabel(**where, label=positive))
                shares = np.zeros((len(label), 3))
                shares[:, high], shares[:, 1 - high] = confidence, 1 - confidence
                return np.where(label == high, confidence, 1 - confidence), shares
        return None


def _joined(pieces: list[Probabilities]) -> Probabilities:
    """In the order of the items. A run has shares only if all its files give them."""
    item = np.concatenate([piece.item for piece in pieces])
    order, shares = np.argsort(item), [p.shares for p in pieces if p.shares is not None]
    confidence = np.concatenate([piece.confidence for piece in pieces])[order]
    all_shares = np.concatenate(shares)[order] if len(shares) == len(pieces) else None
    return Probabilities(item[order], confidence, all_shares)
