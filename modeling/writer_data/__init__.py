"""From tables with texts to a writer's vocabulary and training rows. Saved models do not need this."""
