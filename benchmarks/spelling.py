"""How many real misspellings are given a kind of error, beside random changes to the same words.

    python benchmarks/spelling.py [FOLDER]

The misspellings are from the Holbrook corpus. The random changes are made up here.
"""

from collections import Counter
from random import Random
from string import ascii_lowercase

from public_data import folder_given, read_rows

import learnloop
from learnloop.curriculum.loader import load_curriculum

# The kinds were written with the earlier writers' misspellings in view, and without those of the rest.
FIRST_HELD_OUT = 10
DRAWS = 5
SPELLING = load_curriculum("spelling")


def named(word, answer):
    """The misconception that is ranked first, if one is."""
    try:
        diagnosis = learnloop.diagnose(f"spell {word}", answer, curriculum=SPELLING)
    except learnloop.InvalidInput:
        return None
    return diagnosis.candidates[0].ids[0] if diagnosis.kind == "misconception" else None


def replaced(word, rng):
    at = rng.randrange(len(word))
    return word[:at] + rng.choice(ascii_lowercase.replace(word[at].lower(), "")) + word[at + 1 :]


def added(word, rng):
    at = rng.randrange(len(word) + 1)
    return word[:at] + rng.choice(ascii_lowercase) + word[at:]


def removed(word, rng):
    at = rng.randrange(len(word))
    return word[:at] + word[at + 1 :]


def share(kinds):
    return f"{sum(map(bool, kinds)) / len(kinds):.1%} of {len(kinds):,}"


def report(title, rows):
    real = [named(row["target"], row["answer"]) for row in rows]
    print(f"{title}: {len({row['pupil'] for row in rows})} writers\n  real misspellings: {share(real)}")
    print(f"  the same, less dropped-letter: {share([kind != 'dropped-letter' and kind for kind in real])}")
    rng = Random(0)
    for change in (replaced, added, removed):
        kinds = [named(row["target"], change(row["target"], rng)) for row in rows for _ in range(DRAWS)]
        print(f"  one letter {change.__name__} at random: {share(kinds)}")
    return real


def main():
    rows = read_rows(folder_given(__doc__) / "children/misspellings.csv")
    kinds = report("In view", [row for row in rows if int(row["pupil"]) < FIRST_HELD_OUT])
    kinds += report("Held out", [row for row in rows if int(row["pupil"]) >= FIRST_HELD_OUT])
    print(f"All: {share(kinds)}")
    for kind, count in Counter(filter(None, kinds)).most_common():
        print(f"  {kind}: {count}")


if __name__ == "__main__":
    main()
