"""The columns that could hold the labels, in families that hold the same kind.

Each preference narrows the choice only if something is left, and none looks at agreement:
dropping whoever disagrees would flatter the study.
"""

from collections.abc import Callable, Sequence

from reportgen.read.content import names
from reportgen.read.content.spelling import keyword
from reportgen.read.layout.draft import Draft
from reportgen.read.layout.profiles import Profile, families, is_akin

Family = list[Profile]


def label_families(draft: Draft, wide: bool) -> list[Family]:
    """`wide` says that a family of several columns would be several raters."""
    profiles = [profile for profile in map(draft.profile, draft.free) if profile.labels]
    gold = [draft.profile(a.column) for a in draft.answers if a.role == "gold"]
    plain = [p for p in profiles if p.named_as_coder or not _is_other_matter(p)]
    if not plain:
        return _last_resort(draft, profiles, gold)
    coders = [profile for profile in plain if profile.named_as_coder]
    if len(brief := [profile for profile in coders if not profile.is_prose]) > 1:
        # Each coder's remarks may be headed by that coder's name too.
        plain = [p for p in plain if not p.is_prose or is_akin(p, brief)]
        coders = [profile for profile in coders if profile in plain]
    if len(coders) > 1:
        # Any small number looks like a rating, so among numbers the names decide.
        plain = [profile for profile in plain if profile.named_as_coder or not profile.is_numeric]
    groups = families(plain)
    if declared := [profile for profile in plain if profile.declared_share >= 0.5]:
        # A column with labels of its own beside declared ones is a coder to be corrected.
        kin = {p for group in groups if set(group) & set(declared) for p in group}
        words = [profile for profile in kin if not profile.is_numeric]
        groups = [[p for p in plain if p in declared or p in coders or p in words]]
    elif len(coders) > 1:
        groups = [group for group in groups if any(p.named_as_coder for p in group)]
        if sum(len(group) > 1 for group in groups) < 2:
            groups = [sorted((p for group in groups for p in group), key=lambda p: p.position)]
    groups = [_with_namesakes(draft, group, profiles) if wide else group for group in groups]
    for preferred in _preferences(draft, gold, wide):
        groups = [group for group in groups if preferred(group)] or groups
    ticks = [p for p in ticked(draft, 2) if not wide and all(p not in group for group in groups)]
    return [*groups, *filter(None, [ticks])]


def ticked(draft: Draft, fewest: int) -> Family:
    """The columns of ticks, if they are so many or blanks have a meaning, as in a codebook."""
    free = map(draft.profile, draft.free if draft.may_be_codebook else ())
    ticks = [profile for profile in free if profile.is_ticks and not _is_other_matter(profile)]
    return ticks if len(ticks) >= fewest or draft.vocabulary.spec.blank is not None else []


def _is_other_matter(profile: Profile) -> bool:
    return profile.is_prose or profile.is_dates or profile.named_as_metadata


def _preferences(draft: Draft, gold: Family, wide: bool) -> list[Callable[[Family], bool]]:
    vocabulary = draft.vocabulary
    by_numbers = vocabulary.level not in ("nominal", "set") and not vocabulary.spec.aliases
    return [
        lambda group: any(is_akin(profile, gold) for profile in group),
        lambda group: wide and len(group) > 1 and draft.role == "coder",
        lambda group: any(is_akin(profile, draft.expected.labels) for profile in group),
        lambda group: by_numbers or draft.role != "model" or not all(p.is_varied for p in group),
        lambda group: wide and len(group) > 1,
        lambda group: by_numbers and group[0].is_numeric,
        lambda group: sum(profile.filled_share for profile in group) > 0.5,
        lambda group: any(len(p.labels) > 1 or p.labels.total() < 8 for p in group),
        lambda group: vocabulary.numeric or not all(profile.is_varied for profile in group),
    ]


def _with_namesakes(draft: Draft, group: Family, profiles: Sequence[Profile]) -> Family:
    """A coder may be called Page. Any that stay out are doubted if they behave like coders."""
    joining = [
        profile
        for profile in profiles
        if profile.named_as_metadata
        and not (profile.is_prose or profile.is_dates)
        and draft.role == "coder"
        and is_akin(profile, group)
        and _is_coder_after_all(draft, profile, group)
    ]
    return sorted([*group, *joining], key=lambda profile: profile.position)


def _is_coder_after_all(draft: Draft, profile: Profile, group: Family) -> bool:
    if len(group) == 1:
        return draft.expected.alone and not draft.answers
    return not profile.is_numeric and bool(names.LIKE_A_MEASURE.search(keyword(profile.name)))


def _last_resort(draft: Draft, profiles: Family, gold: Family) -> list[Family]:
    """With nothing else to be the labels, they may be called "genre" or be wordy."""
    if len(profiles) == 1 and not draft.answers:
        return [profiles] if draft.role == "model" or not profiles[0].is_prose else []
    usable = [p for p in profiles if not p.is_dates and (draft.expected.alone or not p.is_numeric)]
    groups = [group for group in families(usable) if len(group) > 1]
    groups = [group for group in groups if not group[0].is_numeric] or groups * (not draft.answers)
    return [group for group in groups if not gold or is_akin(gold[0], group)]
