"""The tables of each section, which a template reaches as `tables.NAME`. It adds the captions."""
