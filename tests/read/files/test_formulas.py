import pytest
from hypothesis import given
from hypothesis import strategies as st

from reportgen.read.files.formulas import as_text, as_typed


@pytest.mark.parametrize("cell", ["=1+1", "+", "-x", "@a", " =1", "\tx", "-1+2"])
def test_what_a_spreadsheet_would_evaluate_is_guarded(cell):
    assert as_text(cell) == f"'{cell}"


@pytest.mark.parametrize("cell", ["", "-0.5", "+3", "-1e-05", "a=b", "'tis"])
def test_anything_else_is_left_alone(cell):
    assert as_text(cell) == cell


@given(st.text("'=+-@1. a\t"))
@pytest.mark.slow
def test_every_guard_can_be_undone(cell):
    assert as_typed(as_text(cell)) == cell
