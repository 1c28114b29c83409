"""Users' text that a format might take for something else."""

from hypothesis import strategies as st

PIECES = [
    *"\\`*_{}[]()<>&\"'#|!~^$@=-+:.;?% aZ1é积",
    *(
        "**",
        "__",
        "1. ",
        "- ",
        "](x)",
        "<b>",
        "&amp;",
        "&#42;",
        "&#",
        "&copy",
        "--8<-- ",
        '"x"',
        "{: .x }",
        "[^1]",
    ),
    *("```", "~~~", "!!! ", "<!--", "[0.1, 0.2]", "*[a]: ", "---", "$$", "\\(", "http://a.b"),
]
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=7).map("".join).filter(str.strip)


def tidy(text):
    return " ".join(text.split())
