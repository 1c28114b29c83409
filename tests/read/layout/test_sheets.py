"""What one table's layout learns from the study's other tables."""

from tests.read.layout.test_roles import A, B, table
from tests.read.studies import given, read

IDS = " ".join(map(str, range(12)))


def test_a_variable_counts_on_a_sheet_where_one_coder_never_used_it():
    files = {
        "ann.csv": table(id=IDS, tone=f"{A} {B} {A}", topic="p q r " * 4, rare="0 " * 12),
        "bo.csv": table(id=IDS, tone=f"{B} {B} {A}", topic="p q q " * 4, rare="1 0 " * 6),
    }
    assert given(read(files), 2) == {"ann": "0 " * 11 + "0", "bo": "1 0 " * 5 + "1 0"}


def test_the_labels_of_a_clear_file_pick_the_column_of_an_unclear_one():
    files = {
        "g.csv": table(id=IDS, Gattung="p q r " * 4, Urteil=f"{A} {B} {A}"),
        "m.csv": table(id=IDS, Antwort=f"{B} {B} {A}"),
    }
    assert given(read(files, gold="g.csv", predictions=("m.csv",)))["gold"] == f"{A} {B} {A}"
