"""The recipes' options and the paper recipe's defaults, for callers that must not import torch."""

from slotscribe.files.errors import InputError

LEARNING_RATE = 1e-3

# The paper gives neither. These are the smallest that reached its F1 on the development splits.
BATCH_SIZE = 32
STEPS = 3000


def check_recipe(recipe: str, encoder: object, cell: str) -> None:
    if recipe not in ("default", "paper"):
        raise InputError(f"no recipe {recipe!r}; there are default and paper")
    if cell not in ("lstm", "gru"):
        raise InputError(f"no cell {cell!r}; there are lstm and gru")
    if recipe == "paper" and encoder not in (None, "none"):
        raise InputError("the paper recipe uses no pretrained model; leave out either the encoder or the recipe")
