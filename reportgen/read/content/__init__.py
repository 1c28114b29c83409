"""What a file holds once it is parsed: tables, tagged sentences and marked documents."""
