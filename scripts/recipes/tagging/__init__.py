"""The parts of the two recipes that train a tagger."""
