"""Draws every skill's lessons and questions at a phone's width, to look over after a change.

    python docs/make_contact_sheet.py OUT.html [--curriculum NAME] [--topic TOPIC] [--seed N]

Open the page in a browser, and print it to see it on paper.
"""

import argparse
from html import escape
from pathlib import Path

from learnloop.curriculum.loader import load_curriculum
from learnloop.render import STYLE, to_html

# Enough to meet each of a skill's templates.
DRAWS = 60
PAGE = """<!DOCTYPE html>
<html lang="en"><meta charset="utf-8"><title>{title}</title>
<style>
{style}
body {{ margin: 1rem; font: 14px sans-serif; }}
article {{ display: grid; grid-template-columns: repeat(auto-fill, 20rem); gap: 1rem; }}
section > div {{ padding: .3rem 0; border-top: 1px dashed #c3ccda; break-inside: avoid; }}
i {{ display: block; color: #566379; }}
</style>
<main>{skills}</main></html>
"""


def notes(*texts):
    return "".join(f"<i>{escape(text)}</i>" for text in texts if text)


def lesson_column(lesson):
    steps = (
        f"<div>{to_html(step.blocks)}<b>{escape(step.prompt)}</b>"
        f"{notes(' | '.join(step.choices), step.hint, f'Answer: {step.answer}', step.told)}</div>"
        for step in lesson.steps
    )
    return f"<section><h3>{escape(lesson.model)}</h3>{to_html(lesson.blocks)}{''.join(steps)}</section>"


def question_column(curriculum, skill, seed):
    subject = curriculum.subject
    drawn = (curriculum.problem(skill.id, seed=DRAWS * seed + offset) for offset in range(DRAWS))
    questions = (
        f"<div>{notes(each.form)}{to_html(subject.question_blocks(each, skill.grade))}"
        f"{notes(*subject.hints(each), f'Answer: {each.answer}')}</div>"
        for each in {each.template: each for each in drawn}.values()
    )
    return f"<section><h3>questions</h3>{''.join(questions)}</section>"


def contact_sheet(name, topic, seed):
    curriculum, skills = load_curriculum(name), []
    for skill in map(curriculum.skills.get, curriculum.find(topic) if topic else curriculum.skills):
        lessons = "".join(map(lesson_column, curriculum.lessons(skill.id, seed=seed)))
        heading = escape(f"{skill.name} ({skill.id}), grade {skill.grade}")
        skills.append(
            f"<h2>{heading}</h2><article>{lessons}{question_column(curriculum, skill, seed)}</article>"
        )
    return PAGE.format(title=escape(curriculum.title), style=STYLE, skills="".join(skills))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("out", type=Path)
    parser.add_argument("--curriculum", default="maths")
    parser.add_argument("--topic")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    args.out.write_text(contact_sheet(args.curriculum, args.topic, args.seed), "utf-8")
