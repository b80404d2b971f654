"""Draws a question and a lesson for every skill, to look over after a change to the pictures.

    python docs/make_contact_sheet.py OUT.html [--curriculum NAME] [--lesson KIND] [--seed N]

Open the page in a browser, and print it to see it on paper.
"""

import argparse
from html import escape
from pathlib import Path

from learnloop.curriculum.lessons import LessonKind, LessonPlan
from learnloop.curriculum.loader import load_curriculum
from learnloop.curriculum.teaching import lesson_for
from learnloop.render import STYLE, to_html

PAGE = """<!DOCTYPE html>
<html lang="en"><meta charset="utf-8"><title>{title}</title>
<style>
{style}
body {{ margin: 1rem; font: 14px sans-serif; }}
main {{ display: grid; grid-template-columns: repeat(auto-fill, minmax(20rem, 1fr)); gap: .6rem; }}
section {{ min-width: 0; border: 1px solid #c3ccda; border-radius: .8rem; break-inside: avoid; }}
section > * {{ padding: .4rem .7rem; }}
section > :last-child {{ border-top: 1px dashed #c3ccda; }}
h2 {{ margin: 0; color: #566379; font-size: .8rem; }}
</style>
<main>{cards}</main></html>
"""


def card(curriculum, skill, kind, seed):
    problem = curriculum.problem(skill.id, seed=seed)
    others = (curriculum.problem(skill.id, seed=seed + offset) for offset in range(1, 30))
    example = next((other for other in others if other.answer != problem.answer), problem)
    lesson = lesson_for(curriculum, LessonPlan(kind, skill.id, 1.0, example), problem).blocks
    heading = f"{skill.id}: grade {skill.grade}, {curriculum.subject.answer_input(problem).kind}"
    question = curriculum.subject.question_blocks(problem)
    return f"<section><h2>{escape(heading)}</h2>{to_html(question)}{to_html(lesson)}</section>"


def contact_sheet(name="maths", kind=LessonKind.PICTURE, seed=0):
    curriculum = load_curriculum(name)
    cards = "".join(card(curriculum, skill, kind, seed) for skill in curriculum.skills.values())
    return PAGE.format(title=escape(curriculum.title), style=STYLE, cards=cards)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("out", type=Path)
    parser.add_argument("--curriculum", default="maths")
    parser.add_argument("--lesson", choices=["picture", "worked-example"], default="picture")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    args.out.write_text(contact_sheet(args.curriculum, LessonKind(args.lesson), args.seed), "utf-8")
