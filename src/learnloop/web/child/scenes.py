"""A lesson or a solution, cut into scenes: one thing to hear, and the figures to look at meanwhile."""

from dataclasses import dataclass, replace
from itertools import accumulate

from learnloop.content import (
    Blocks,
    Choices,
    Columns,
    Division,
    Equation,
    Figure,
    Image,
    Preformatted,
    Steps,
    Text,
    Written,
)

# Two short sentences, such as a verdict and its reason, are heard together.
SHORT_CHARS = 60


@dataclass(frozen=True, slots=True)
class Scene:
    words: tuple[Text, ...] = ()
    asked: Blocks = ()
    """The question that is being worked, where it is in words."""
    written: Written | None = None
    pictures: tuple[Figure | Image, ...] = ()


def scenes_of(blocks: Blocks) -> list[Scene]:
    """A figure stays in sight until another takes its place, or a new part of the lesson begins."""
    scenes, drawn = [Scene()], False
    for block, following in zip(blocks, (*blocks[1:], None), strict=True):
        last = scenes[-1]
        match block:
            case Text(role="lead"):
                scenes.append(Scene((block,)))
                drawn = False
            case Text(role="question") | Preformatted() | Choices():
                scenes[-1] = replace(last, asked=(*last.asked, block))
            case Text() if drawn or sum(len(said.text) for said in last.words) > SHORT_CHARS:
                scenes.append(replace(last, words=(block,)))
                drawn = False
            case Text():
                scenes[-1] = replace(last, words=(*last.words, block))
            case Steps(steps):
                for step in steps:
                    last = replace(last, words=(Text(step.text),), written=step.figure or last.written)
                    scenes.append(last)
                drawn = True
            case Columns() | Division() | Equation():
                about_to_be_worked = isinstance(following, Steps) and any(s.figure for s in following.steps)
                scenes[-1] = replace(last, written=_unworked(block) if about_to_be_worked else block)
                drawn = True
            case _:
                inherited = len(scenes) > 1 and last.pictures is scenes[-2].pictures
                scenes[-1] = replace(last, pictures=(*(() if inherited else last.pictures), block))
                drawn = True
    return list(accumulate((scene for scene in scenes if scene != Scene()), _with_picture_kept))


def _with_picture_kept(before: Scene, scene: Scene) -> Scene:
    """A part that is only words speaks of the picture before it."""
    is_only_words = scene == Scene(scene.words) and bool(scene.words) and scene.words[0].role == "lead"
    return (
        replace(before, words=(replace(scene.words[0], role="plain"), *scene.words[1:]))
        if is_only_words and before.pictures
        else scene
    )


def _unworked(figure: Written) -> Written:
    match figure:
        case Columns(sign, numbers):
            return Columns(sign, numbers)
        case Division(dividend, divisor):
            return Division(dividend, divisor)
        case Equation(lines):
            return Equation(lines[:1])
