"""Which standards the maths course covers, by domain, and whether its graph agrees with a list of links.

    python benchmarks/standards.py [--links links.csv] [--curriculum maths]

The links are a CSV file with the columns `before` and `after`, each a standard's code. A link is followed if
some skill of `after` rests on one of `before`, or one skill has both. It is reversed if the only paths run
the other way.
"""

import argparse
import csv
from collections import defaultdict
from pathlib import Path

from learnloop.curriculum.loader import load_curriculum


def by_domain(curriculum):
    domains = defaultdict(list)
    for code, standard in curriculum.coverage.standards.items():
        domains[code.split(".")[1] if code.count(".") > 1 else standard.domain].append(standard)
    domains["All"] = list(curriculum.coverage.standards.values())
    print("| Domain | Standards | With a skill | Only an activity | Not covered |\n|---|---|---|---|---|")
    for domain, standards in domains.items():
        apart = [each.code for each in standards if each.activities and not each.skills]
        missing = [each.code for each in standards if not each.activities and not each.skills]
        lists = (len(codes) if domain == "All" else ", ".join(codes) or "none" for codes in (apart, missing))
        print(
            "| {} | {} | {} | {} | {} |".format(
                domain, len(standards), sum(bool(s.skills) for s in standards), *lists
            )
        )


def against(curriculum, path):
    skills = defaultdict(set)
    for id, skill in curriculum.skills.items():
        for code in skill.standards:
            skills[code].add(id)

    def leads(before, after):
        return any(skills[before] & {id, *curriculum.graph.ancestors(id)} for id in skills[after])

    with path.open(newline="", encoding="utf-8") as file:
        links = [(row["before"], row["after"]) for row in csv.DictReader(file)]
    verdicts = {"followed": [], "reversed": [], "with no path": [], "on a standard with no skill": []}
    for before, after in links:
        if not (skills[before] and skills[after]):
            verdict = "on a standard with no skill"
        elif leads(before, after):
            verdict = "followed"
        else:
            verdict = "reversed" if leads(after, before) else "with no path"
        verdicts[verdict].append(f"{before} > {after}")
    print(f"\n{len(links)} links: " + ", ".join(f"{len(each)} {name}" for name, each in verdicts.items()))
    for name in ("reversed", "with no path"):
        print(f"\n{name.capitalize()}: {', '.join(verdicts[name]) or 'none'}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--links", type=Path)
    parser.add_argument("--curriculum")
    arguments = parser.parse_args()
    course = load_curriculum(arguments.curriculum)
    by_domain(course)
    if arguments.links:
        against(course, arguments.links)
