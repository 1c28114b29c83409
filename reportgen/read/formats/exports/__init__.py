"""What annotation tools export as JSON."""
