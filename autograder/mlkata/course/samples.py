"""A synthetic class, made from an assignment's right solutions and known mistakes."""

import json
import random
from collections.abc import Iterator
from copy import deepcopy

from mlkata.course.layout import Source
from mlkata.course.lesson import Notebook, is_answer
from mlkata.course.mistakes import read_mistakes
from mlkata.files import Files


def sample_class(source: Source, released: Notebook, size: int, seed: int = 0) -> Iterator[Files]:
    """All differ, a third have mistakes, and a few mistakes are much commoner than the rest."""
    chance = random.Random(seed)
    mistakes = read_mistakes(source)
    chance.shuffle(mistakes)
    popularity = [1 / rank**1.5 for rank in range(1, len(mistakes) + 1)]
    styles = [source.reference, *source.right_solutions.values()]
    for number in range(size):
        drawn = chance.choices(mistakes, popularity, k=2) if number % 3 == 1 else []
        made = list({mistake.exercise: mistake for mistake in drawn}.values())
        code = source.reference if made else chance.choice(styles)
        code += b"".join(mistake.code for mistake in made)
        code += f"\n\nSYNTHETIC_STUDENT = {seed, number}\n".encode()
        notebook = deepcopy(released)
        for cell in filter(is_answer, notebook["cells"]):
            cell["source"] = f"A placeholder for the answer of synthetic student {number}."
        yield {source.module_file: code, source.notebook_file: json.dumps(notebook).encode()}
