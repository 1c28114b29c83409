"""The shapes in which each rater has columns of their own, and a row is an item."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from operator import itemgetter

import numpy as np

from reportgen.model.ratings import Role
from reportgen.read.content import names
from reportgen.read.content.column import TextColumn
from reportgen.read.content.spelling import fold, keyword
from reportgen.read.layout.draft import Draft, Strength
from reportgen.read.layout.profiles import families, is_akin
from reportgen.read.layout.shapes.candidates import Family, label_families, ticked
from reportgen.read.layout.shapes.fit import CLEAR_LEAD, Fit, stands_alone, variable_name
from reportgen.read.layout.shapes.grid import Grid, further_coders, halves
from reportgen.read.layout.shapes.keys import completions, likeness_across

CONTENT = Strength.CONTENT


def column_per_rater(draft: Draft) -> list[Fit]:
    """One column of labels, a column per rater, or a grid of coders and variables."""
    if not draft.has_one_label:
        return _one_reply(draft)
    usual = (*names.LABEL_NAMES, *(names.REPLY_NAMES if draft.role == "model" else ()))
    wide = draft.role != "gold" and "coder" not in draft.about
    if (label := draft.named(usual)) is not None:
        return _with_label(draft, label, wide)
    groups = label_families(draft, wide)
    groups = _without_keys(draft, groups)
    if not wide:
        # Of coders and their consensus, the last is the likeliest to be gold.
        step = -1 if draft.role == "gold" else 1
        groups = [[profile] for group in groups for profile in group[::step]]
    if all(len(group) == 1 for group in groups) and _are_no_labels(draft, groups):
        return []
    fits = [_as_raters(draft, [profile.position for profile in group]) for group in groups]
    if wide and draft.expected.alone and all(len(group) == 1 for group in groups):
        return [*_in_other_spellings(draft, [group[0] for group in groups]), *fits]
    if wide and draft.may_be_codebook:
        asked = [*groups, *filter(None, [ticked(draft, 4)])]
        grid = halves({p.position: p.name for group in asked for p in group})
        if grids := list(_as_grid(draft, grid, asked)):
            apart = (all(p.position not in grid for p in group) for group in groups)
            return grids + [fit for fit, is_apart in zip(fits, apart, strict=True) if is_apart]
    if wide and (plainest := _plainest(draft, groups, fits)):
        return [plainest]
    return _with_blocks(draft, groups, fits) if wide and draft.may_be_codebook else fits


def _without_keys(draft: Draft, groups: list[Family]) -> list[Family]:
    """Two columns that together number the rows, as speaker and turn do, are no pair of raters."""

    def is_key(group: Family) -> bool:
        cells = {profile.position: draft.table.columns[profile.position] for profile in group}
        return len(group) == 2 and bool(completions([], cells, (2,)))

    return [group for group in groups if len(groups) < 2 or not is_key(group)] or groups


def _in_other_spellings(draft: Draft, columns: Family) -> list[Fit]:
    """Where no two columns share labels, two with as many may be coders of whom one abbreviates."""
    pairs = [
        pair for pair in combinations(columns, 2) if len(pair[0].labels) == len(pair[1].labels)
    ]
    pairs = list(combinations(columns, 2)) if len(columns) == 2 else pairs
    pairs.sort(key=lambda pair: (pair[1].position - pair[0].position, -pair[1].position))
    return [replace(_as_raters(draft, [a.position, b.position]), likeness=0) for a, b in pairs[:3]]


def _plainest(draft: Draft, groups: list[Family], fits: list[Fit]) -> Fit | None:
    """Of several families, the one whose labels are most like coders', unless agreement objects.

    Two columns of small numbers, or of yes and no, are alike by accident more easily than two
    that share a longer list of words, and two more easily than three.
    """
    if len(groups) < 2 or min(map(len, groups)) < 2:
        return None

    def merit(group: Family) -> tuple[bool, bool, int, int]:
        common = [{x for x, n in p.labels.items() if n > 0.05 * p.labels.total()} for p in group]
        shared = len(set.intersection(*(set(profile.labels) for profile in group)))
        same = all(labels <= set(profile.labels) for labels in common for profile in group)
        wordy = shared > 2 and not group[0].is_numeric
        return same, wordy, len(group) if wordy else 0, shared

    (best, fit), *rivals = sorted(zip(map(merit, groups), fits, strict=True), key=itemgetter(0))[
        ::-1
    ]
    return fit if best > rivals[0][0] and stands_alone(fit, [r for _, r in rivals]) else None


def _one_reply(draft: Draft) -> list[Fit]:
    """One reply can answer every question of a codebook, as a JSON object."""
    reply = draft.named((*names.MODEL_NAMES, *names.LABEL_NAMES, *names.REPLY_NAMES))
    if reply is None or draft.role != "model":
        return []
    claims = (draft.label(reply, Strength.NAME, "name", variable=v) for v in draft.variables)
    return [Fit(draft.plus(claims))]


def _as_raters(draft: Draft, columns: Sequence[int], strength: Strength = CONTENT) -> Fit:
    table = draft.table
    if len(columns) == 1:
        reason = "only-labels" if strength == CONTENT else "name"
        return Fit(draft.plus([draft.label(columns[0], strength, reason)]))
    raters = [table.names[column] for column in columns]
    if not table.has_header:
        raters = [f"{draft.role.title()} {nth + 1}" for nth in range(len(columns))]
    claims = (
        draft.label(column, CONTENT, "same-labels", rater=rater)
        for column, rater in zip(columns, raters, strict=True)
    )
    return Fit(draft.plus(claims), likeness_across([table.columns[i] for i in columns]))


def _are_no_labels(draft: Draft, singles: list[Family]) -> bool:
    """Where the column meant for labels is empty or is gold, lone other ones are about the item."""
    gold = [draft.profile(answers.column) for answers in draft.answers if answers.role == "gold"]
    if len(singles) != 1:
        return bool(draft.answers)
    left_empty = set(draft.keywords) & {"label", "labels", "rating"}
    return bool(left_empty or (gold and not is_akin(singles[0][0], gold)))


def _with_label(draft: Draft, label: int, wide: bool) -> list[Fit]:
    """A column called label is one rater's, unless others beside it are plainly raters too."""
    alone = _as_raters(draft, [label], Strength.NAME)
    if draft.role == "model":
        return [alone, *(_as_raters(draft, [i]) for i in _other_answers(draft, label))]
    if not wide or len(draft.free) == 1:
        return [alone]
    several = [group for group in label_families(draft, wide) if len(group) > 1]
    if len(several) != 1:
        return [alone]
    coders = [profile.position for profile in several[0]]
    others = [profile for profile in several[0] if profile.position != label]
    # Beside coders, a "code" of another kind is the item's or the participant's.
    plain = not others[0].is_numeric if label in coders else draft.keywords[label] == "code"
    named = all(profile.named_as_coder for profile in others)
    if named or (plain and not draft.expected.beside):
        return [_as_raters(draft, coders)]
    if label in coders or draft.expected.beside or not draft.expected.alone or draft.answers:
        return [alone]
    # By itself, one column has nothing to be compared with.
    return [_as_raters(draft, coders)]


def _other_answers(draft: Draft, label: int) -> Iterator[int]:
    """Beside a model's output, "label" may be what was made of it, or the data set's own label."""
    columns = draft.table.columns
    for other in draft.free:
        word = draft.keywords[other]
        if other != label and (word in names.REPLY_NAMES or names.LIKE_A_MODELS_NAME.search(word)):
            labels = columns[label].map(fold)
            replies = columns[other].map(lambda reply: fold(reply.strip("\"'. ")))
            known = replies.test(set(labels.distinct).__contains__)
            if (known & (replies.cells != labels.cells)).any():
                yield other


def _as_grid(draft: Draft, grid: Grid, groups: list[Family]) -> Iterator[Fit]:
    """Either half of the headings may be the variable. Labels or names can say which."""
    if not grid:
        return
    sides = [{pair[side] for pair in grid.values()} for side in (0, 1)]
    like_coders = [
        all(names.LIKE_A_CODER.search(keyword(half)) for half in side if not _is_gold(half))
        for side in sides
    ]
    numbered = all(half.isdigit() or len(half) == 1 for half in sides[1])
    if like_coders[0] and numbered and len(groups) == 1:
        # coder_1, coder_2, expert_1 and expert_2 are four coders after all.
        return
    kinds = families([draft.profile(column) for column in grid])
    kind = {profile.position: nth for nth, family in enumerate(kinds) for profile in family}
    turned = {column: (second, first) for column, (first, second) in grid.items()}
    fits = [_codebook(draft, _completed(cells, groups), "grid") for cells in (grid, turned)]
    uniform = [
        len({(pair[side], kind[column]) for column, pair in grid.items()}) == len(sides[side])
        for side in (0, 1)
    ]
    for side, fit in enumerate(fits):
        by_name = like_coders[1 - side] and fits[1 - side].likeness < fit.likeness + CLEAR_LEAD
        by_name = by_name and not like_coders[side]
        by_labels = uniform[side] > uniform[1 - side]
        if by_labels or by_name or (uniform[side] and stands_alone(fit, [fits[1 - side]])):
            yield fit
            return
    yield from fits
    if len(kinds) == 1:
        yield replace(_as_raters(draft, list(grid)), likeness=-1)


def _completed(grid: Grid, groups: list[Family]) -> Grid:
    """With any coder who answered only one variable, and with its kind of labels."""
    family = {profile.position: nth for nth, group in enumerate(groups) for profile in group}
    kinds = {(variable, family[column]) for column, (variable, _) in grid.items()}
    further = further_coders(grid, {p.position: p.name for group in groups for p in group})
    return {**grid, **{i: pair for i, pair in further.items() if (pair[0], family[i]) in kinds}}


def _is_gold(rater: str) -> bool:
    return keyword(rater) in names.GOLD_NAMES


def _codebook(draft: Draft, cells: Mapping[int, tuple[str, str]], reason: str) -> Fit:
    """`cells` gives each column's variable and rater."""
    claims, columns = [], defaultdict[str, list[TextColumn]](list)
    for column, (heading, rater) in cells.items():
        variable = variable_name(heading)
        role: Role = "gold" if _is_gold(rater) else "coder"
        rater = f"Coder {rater}" if rater.isdigit() else rater
        claims.append(
            draft.label(column, CONTENT, reason, variable=variable, role=role, rater=rater)
        )
        columns[variable].append(draft.table.columns[column])
    likeness = np.mean([likeness_across(together) for together in columns.values()])
    return Fit(draft.plus(claims), float(likeness))


def _with_blocks(draft: Draft, groups: list[Family], fits: list[Fit]) -> list[Fit]:
    """Variables side by side, with the coders in the same order under each, as ReCal has them."""
    blocks = [[profile.position for profile in group] for group in groups]
    every = sorted(column for block in blocks for column in block)
    bare_pairs = not draft.table.has_header and len(every) == len(draft.table.columns) >= 4
    if bare_pairs and len(every) % 2 == 0:
        blocks = [every[i : i + 2] for i in range(0, len(every), 2)]
    if len(blocks) < 2 or len({len(block) for block in blocks}) > 1 or len(blocks[0]) < 2:
        return fits
    cells = {
        column: (f"variable {nth}", str(coder))
        for nth, block in enumerate(blocks, 1)
        for coder, column in enumerate(block, 1)
    }
    codebook = _codebook(draft, cells, "side-by-side")
    if len(fits) == 1:
        return [codebook, *fits] if codebook.likeness > fits[0].likeness + CLEAR_LEAD else fits
    if bare_pairs:
        return [codebook]
    # A codebook is the likeliest only if each of its variables would be a likely reading.
    weakest = min(fit.likeness for fit in fits)
    return [replace(codebook, likeness=1 if weakest > CLEAR_LEAD else weakest), *fits]
