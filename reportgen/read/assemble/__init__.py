"""From aligned rows, words and documents to a study's items, ratings and spans."""
