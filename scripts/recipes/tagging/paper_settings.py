"""The paper recipe's numbers, apart from it so that a study can be planned without importing torch."""

LEARNING_RATE = 1e-3

# The paper gives neither. These are the smallest that reached its F1 on the development splits.
BATCH_SIZE = 32
STEPS = 3000
