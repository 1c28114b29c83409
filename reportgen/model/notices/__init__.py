"""What was merged, skipped, assumed or doubted, as data that `templates/notices` words."""
