"""Tables: delimited text, workbooks, plain JSON and printed counts."""
