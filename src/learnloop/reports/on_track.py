"""A `Progress` as sentences for a parent. `status`, `goal` and the report all show these."""

from collections.abc import Iterator, Sequence
from datetime import date

from learnloop.engine.directions.goals import Goal, Score
from learnloop.engine.reports.practice_days import WEEK_DAYS, PracticeDay
from learnloop.engine.reports.progress import FURTHEST_DAYS, Progress, Track
from learnloop.explaining.help import stall_in_words
from learnloop.explaining.wording import date_name, grade_name, some_of
from learnloop.reports.words import duration
from learnloop.text import count_of, listed, mid_sentence

# Past this, weeks would claim more precision than a pace has.
MOST_WEEKS = 10
TOPICS_NAMED = 3
MONTH_DAYS = 30.4

_VERDICTS = {
    Track.TOO_EARLY: "Too early to say: finding the level takes two or three sessions of mixed work.",
    Track.NO_GRADE: "Working at {level} level, with no school grade to compare that with here.",
    Track.NEEDS_HELP: "Not without your help.",
    Track.BELOW: "Not yet: working at {level} level, on what {grade} builds on.",
    Track.SLOW: "Working at {level} level, but slowly.",
    Track.ON_TRACK: "Yes: working at {level} level.",
    Track.AHEAD: "Yes, and ahead: working at {level} level.",
}
_IN_A_WORD = {
    Track.TOO_EARLY: "too early to say",
    Track.NO_GRADE: "at {level} level",
    Track.NEEDS_HELP: "needs help",
    Track.BELOW: "behind, at {level} level",
    Track.SLOW: "at {level} level, but slow",
    Track.ON_TRACK: "on track",
    Track.AHEAD: "ahead, at {level} level",
}


def verdict(progress: Progress) -> str:
    if stalled := progress.stalled_since:
        return f"No. {stall_in_words(stalled, progress.day)}"
    if progress.track is Track.BELOW and progress.level == progress.grade:
        grade = grade_name(progress.grade)
        return f"Not yet: most earlier work is known, but little of {grade} has gone well so far."
    text = _filled(_VERDICTS, progress)
    return text.replace("Yes:", "Yes so far:") if progress.blocked_by else text


def grade_share(progress: Progress) -> Iterator[str]:
    """How much of the grade is secure, and when it would be done."""
    if progress.level is None:
        return
    if grown := progress.grown:
        topics = (
            f" ({', '.join(grown.topics[:TOPICS_NAMED])}{' and more' * (len(grown.topics) > TOPICS_NAMED)})"
            * bool(grown.topics)
        )
        yield (
            f"{grade_name(grown.grade).capitalize()} was finished, and has since grown by "
            f"{count_of(len(grown.skills), 'new skill')}{topics}. Practice now brings them in."
        )
    grade, secure = grade_name(progress.grade).capitalize(), progress.secure
    share = f"{secure:,} of {count_of(progress.skills, 'skill')} secure ({_share(progress)})"
    share += f", and {progress.assumed:,} more taken as known but not yet shown" * bool(progress.assumed)
    if progress.done:
        whole = secure + progress.assumed == progress.skills
        yield f"{grade} is {'done' if whole else 'as good as done'}: {share}."
        return
    yield f"{grade}: {share}."
    if progress.done_by:
        yield f"At this pace it would be done in {_time_to(progress.done_by, progress.day)}."
    elif progress.track is Track.NEEDS_HELP:
        return
    elif progress.blocked_by:
        yield f"No finishing date while this is in the way: {some_of(progress.blocked_by, 1)}."
    else:
        yield "There is no recent pace from which to say when it will be done."


def practice(progress: Progress) -> str:
    week = [each for each in progress.days if (progress.day - each.day).days < WEEK_DAYS]
    lately = f"{time_spent(week)} in the last 7 days" if week else "none in the last 7 days"
    in_all = f"; {duration(progress.minutes)} in all" * (progress.minutes > progress.week_minutes)
    return f"{lately[0].upper()}{lately[1:]}{in_all}."


def time_spent(days: Sequence[PracticeDay]) -> str:
    """Work on paper has no time, and is counted in problems rather than guessed at."""
    minutes, untimed = sum(each.minutes for each in days), sum(each.untimed for each in days)
    parts = [duration(minutes)] * bool(minutes or not untimed)
    return listed(parts + [count_of(untimed, "untimed problem")] * bool(untimed))


def topics_by_level(progress: Progress) -> dict[str, list[str]]:
    """Lowest first, leaving out the topics of which nothing has been seen."""
    groups: dict[str, list[str]] = {}
    for topic in sorted(progress.topics, key=lambda topic: (topic.finished, topic.level or 0)):
        if topic.level is not None:
            groups.setdefault("all known" if topic.finished else grade_name(topic.level), []).append(
                topic.topic
            )
    return groups


def levels(progress: Progress) -> str:
    groups = topics_by_level(progress).items()
    return " ".join(f"{level.capitalize()}: {', '.join(topics)}." for level, topics in groups)


def in_a_word(progress: Progress) -> str:
    if progress.stalled_since:
        return "stopped, and needs help"
    if progress.track is Track.BELOW and progress.level == progress.grade:
        return "not yet at grade level"
    return _filled(_IN_A_WORD, progress)


def one_line(progress: Progress) -> str:
    parts = [in_a_word(progress) if progress.days else "no practice yet"]
    if progress.help:
        lead = "help with" if progress.track is not Track.NEEDS_HELP else f"{parts.pop()} with"
        parts.append(f"{lead} '{mid_sentence(progress.help[0].name)}'")
    if progress.level is not None:
        parts.append(f"{grade_name(progress.grade)} {_share(progress)} secure")
    active = any((progress.day - each.day).days < WEEK_DAYS for each in progress.days)
    if progress.week_minutes or (progress.days and not active):
        parts.append(f"{duration(progress.week_minutes) if active else 'no practice'} in 7 days")
    if progress.goal:
        parts.append(f"goal by {_day(progress.goal.by, progress.day)}")
    return "; ".join(parts)


def goal_heading(goal: Goal, today: date) -> str:
    return f"{goal.topic[:1].upper()}{goal.topic[1:]}, by {_day(goal.by, today)}"


def goal_scores(goal: Goal) -> Iterator[str]:
    now, practised = (marks(each, goal.questions) for each in (goal.now, goal.with_practice))
    if goal.sessions:
        yield f"With {count_of(goal.sessions, 'more session')}, expect {practised} on the day."
        yield f"With no more practice, expect {now}."
    else:
        yield f"On the day, expect {now}."


def marks(score: Score, questions: int) -> str:
    expected, low, high = (round(share * questions) for share in (score.expected, score.low, score.high))
    return f"about {expected} of {questions} right (likely {low} to {high})"


def _filled(sentences: dict[Track, str], progress: Progress) -> str:
    level, grade = grade_name(progress.level or 0), grade_name(progress.grade)
    return sentences[progress.track].format(level=level, grade=grade)


def _share(progress: Progress) -> str:
    return f"{progress.secure / progress.skills:.0%}"


def _day(day: date, today: date) -> str:
    return "today" if day == today else f"{day:%A} {date_name(day, today)}"


def _time_to(day: date, today: date) -> str:
    days = (day - today).days
    if days >= FURTHEST_DAYS:
        return "more than two years"
    if (weeks := max(1, round(days / WEEK_DAYS))) <= MOST_WEEKS:
        return f"roughly {count_of(weeks, 'week')}"
    return f"roughly {round(days / MONTH_DAYS)} months, around {day:%B %Y}"
