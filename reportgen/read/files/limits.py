"""Sizes well above real use, beyond which input is refused before it can exhaust the machine."""

MEGABYTE = 1_000_000

FILE_BYTES = 500 * MEGABYTE
UNPACKED_WORKBOOK_BYTES = 500 * MEGABYTE
PROSE_BYTES = 20 * MEGABYTE
STUDY_FILE_BYTES = MEGABYTE // 4

COLUMNS = 20_000
CELLS = 50_000_000
WORKBOOK_CELLS = 20_000_000
COUNTED_RATINGS = 2_000_000

NESTING = 50
STUDY_FILE_VALUES = 100_000

LABELS = 2_000
FINE_LABELS = 100_000
"""For numbers, sets and word senses, of which a study rightly has many."""
