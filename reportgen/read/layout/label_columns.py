"""Finding the columns of labels where neither the study file nor a variable's name gives them."""

from reportgen.model.errors import InputError
from reportgen.read.content import names
from reportgen.read.content.spelling import fold
from reportgen.read.files.place import listed, quoted
from reportgen.read.layout.coder_columns import Profile, families, likely_coders
from reportgen.read.layout.draft import Draft

Groups = list[list[Profile]]


def take_labels(draft: Draft) -> None:
    usual = (*names.LABEL_NAMES, *(names.REPLY_NAMES if draft.role == "model" else ()))
    if len(draft.variables) > 1:
        # One reply can answer every question of a codebook, as a JSON object.
        reply = draft.named((*names.MODEL_NAMES, *usual))
        if reply is not None and draft.role == "model":
            for variable in draft.variables:
                draft.answer(reply, variable, "model")
        return
    label = draft.named(usual)
    columns = _by_content(draft) if label is None else _with_label(draft, label)
    _refuse_grid(draft, columns)
    if label is not None and draft.role == "model":
        _refuse_second_answer(draft, label)
    for nth, column in enumerate(columns, 1):
        table = draft.table
        name = table.names[column] if table.has_header else f"{draft.role.title()} {nth}"
        draft.answer(column, draft.variables[0], draft.role, name if len(columns) > 1 else None)


def _refuse_grid(draft: Draft, columns: list[int]) -> None:
    """move_A, move_B, step_A and step_B are two questions for two coders, and not four coders."""
    halves = {draft.keywords[column].rpartition("_")[::2] for column in columns}
    firsts, lasts = ({half[side] for half in halves} for side in (0, 1))
    is_grid = min(len(firsts), len(lasts)) > 1 and len(halves) == len(firsts) * len(lasts)
    by_coder = all(names.LIKE_A_CODER.search(first) for first in firsts)
    numbered = all(last.isdigit() or len(last) == 1 for last in lasts)
    # coder_1, coder_2, expert_1 and expert_2 are four coders after all.
    if is_grid and draft.role == "coder" and not (by_coder and numbered):
        questions = sorted({q.removesuffix("_coder") for q in (lasts if by_coder else firsts)})
        raise draft.table.place.error(
            f"the columns {listed(draft.table.names[column] for column in columns)} look like "
            "several questions for each rater. List the questions in study.yml, as in "
            f'"variables: {{{", ".join(f"{q}: {{}}" for q in questions[:3])}}}", or name the '
            'raters under "columns".'
        )


def _refuse_second_answer(draft: Draft, label: int) -> None:
    """Beside a model's output, "label" may be what was made of it, or the data set's own label."""
    table = draft.table
    labels = table.columns[label].map(fold)
    known = set(labels.distinct)
    for other in draft.free:
        word = draft.keywords[other]
        if other != label and (word in names.REPLY_NAMES or names.LIKE_A_MODELS_NAME.search(word)):
            replies = table.columns[other].map(lambda reply: fold(reply.strip("\"'. ")))
            differs = replies.test(known.__contains__) & (replies.cells != labels.cells)
            if differs.any():
                raise table.place.error(
                    f"{quoted(table.names[label])} and {quoted(table.names[other])} give different "
                    "labels, and either could be the model's. Say which in study.yml, as in "
                    f'"columns: {{label: {listed([table.names[other]])}}}", or remove the other.',
                    int(table.numbers[differs.argmax()]),
                )


def _may_be_wide(draft: Draft) -> bool:
    return draft.role != "gold" and "coder" not in draft.about


def _candidates(draft: Draft) -> list[Profile]:
    """In a table with a header, a column without a heading holds jottings in the margin."""
    headed = (
        column
        for column in draft.free
        if not (draft.table.has_header and names.UNNAMED.fullmatch(draft.keywords[column]))
    )
    return [profile for profile in map(draft.profile, headed) if profile.labels]


def _with_label(draft: Draft, label: int) -> list[int]:
    """A column called label is one rater's, unless others beside it are plainly coders too."""
    if draft.role != "coder" or not _may_be_wide(draft) or len(draft.free) == 1:
        return [label]
    several = [group for group in likely_coders(_candidates(draft), None) if len(group) > 1]
    if len(several) != 1:
        return [label]
    coders = [profile.position for profile in several[0]]
    others = [profile for profile in several[0] if profile.position != label]
    # Beside coders, a "code" of another kind is the item's or the participant's.
    plain = not others[0].is_numeric if label in coders else draft.keywords[label] == "code"
    named = all(profile.named_as_coder for profile in others)
    return coders if named or (plain and draft.expected.lone_table) else [label]


def _by_content(draft: Draft) -> list[int]:
    profiles = _candidates(draft)
    gold = next((draft.profile(a.column) for a in draft.answers if a.role == "gold"), None)
    groups = likely_coders(profiles, gold) or _last_resort(draft, profiles, gold)
    if len(groups) == 1 and len(groups[0]) == 1:
        # Where the column meant for labels is empty or is gold, a lone other one is metadata.
        left_empty = set(draft.keywords) & {"label", "labels", "rating"}
        if left_empty or (gold and len(families([*groups[0], gold])) > 1):
            return []
    if len(groups) > 1 and draft.answers and all(len(group) == 1 for group in groups):
        return []
    if len(groups) > 1 or (groups and len(groups[0]) > 1 and not _may_be_wide(draft)):
        raise _unclear(draft, groups)
    return [profile.position for group in groups for profile in group]


def _last_resort(draft: Draft, profiles: list[Profile], gold: Profile | None) -> Groups:
    """With nothing else to be the labels, they may be called "genre" or be wordy."""
    if len(profiles) == 1 and not draft.answers:
        return [profiles] if draft.role == "model" or not profiles[0].is_prose else []
    words = [profile for profile in profiles if not profile.is_numeric]
    groups = [group for group in families(words) if len(group) > 1]
    return [group for group in groups if not gold or len(families([*group, gold])) == 1]


def _unclear(draft: Draft, groups: Groups) -> InputError:
    found = "; or ".join(listed(profile.name for profile in group) for group in groups[:5])
    first = groups[0] if len(groups[0]) > 1 else [group[0] for group in groups]
    key = "coders" if draft.role == "coder" else "models"
    example = f"{key}: [{listed(profile.name for profile in first[:3])}]"
    return draft.table.place.error(
        f"it is unclear which columns hold the labels: {found}. Say so in study.yml, as in "
        f'"columns: {{label: {listed([first[0].name])}}}"'
        + (f' or "columns: {{{example}}}"' if _may_be_wide(draft) else "")
        + ', or list a codebook\'s questions under "variables".'
    )
