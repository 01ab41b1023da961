"""Seeded random valid models, for comparing whatever runs them.

    model = generate(seed, features=FEATURES - {"reals"}, size=TINY)
    write("main.arche", to_arche(model))
    expected = reference.simulate(model, 200)

`description` is what a model is made of, and `reference` says what it does. The rest draws and prints it.
"""

from .dice import DEFAULT, FEATURES, TINY, Size
from .printing import to_arche
from .systems import generate

__all__ = ["DEFAULT", "FEATURES", "TINY", "Size", "generate", "to_arche"]
