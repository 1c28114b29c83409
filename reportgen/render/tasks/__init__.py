"""The tables and drawings of trees, spans and senses, which a template reaches as `tables.NAME`."""
