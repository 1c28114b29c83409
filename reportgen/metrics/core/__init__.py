"""What a metric is, the samples that it measures, and the pieces that metrics are made of."""
