"""The words for a coefficient as a table, the same in the lessons and on a handout."""

from reportgen.model.bands import Scale
from reportgen.model.table import Column, Table
from reportgen.render.numbers import decimal


def band_table(*scales: Scale) -> Table:
    """Each scale's words from the highest down, with the rounded values that get each."""
    columns = []
    for scale in scales:
        (_, lowest), *others = scale.bands
        starts = [decimal(start, scale.places) for start, _ in others]
        ends = [decimal(start - 10**-scale.places, scale.places) for start, _ in others[1:]]
        ranges = zip(starts, [*ends, decimal(1, scale.places)], others, strict=True)
        words = [f"{start} to {end}: {word}" for start, end, (_, word) in ranges]
        columns.append(Column(scale.author, [*reversed(words), f"below {starts[0]}: {lowest}"]))
    return Table(tuple(columns))
