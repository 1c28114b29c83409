"""From a sample to a corpus: how many items to code, and how common each label is."""
