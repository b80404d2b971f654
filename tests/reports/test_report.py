import os
from pathlib import Path

import pytest
from families import BUG, HOSTILE, Page, hostile, with_a_habit
from pupils import drill, when

from learnloop import Engine, FileError, write_report


def report(learner, day):
    return Page(write_report(learner, "report.html", at=when(day, 120)))


def chart(page, name):
    return next(label for _, attrs in page.tags if (label := attrs.get("aria-label", "")).startswith(name))


def test_the_week_counts_skips_apart_and_names_the_news(sam):
    text = report(sam, 3).text
    assert "Sam practised on 4 of the last 7 days: 15 of 19 right (79%), and 2 problems skipped." in text
    assert "Newly mastered, 1 skill: two-digit addition without carrying." in text
    assert "One mistake turned out to be a habit" in text


def test_a_quiet_week_is_set_beside_the_one_before(sam):
    text = report(sam, 10).text
    assert "has not practised in the last 7 days. The week before, it was 15 of 19 right" in text
    assert "Newly mastered" not in text and "turned out" not in text


def test_a_mistake_has_its_course_the_childs_answers_and_advice(engine, sam):
    for day in (4, 8):
        drill(sam, engine.curriculum, "sub-2d-borrow", "++++", day, own=True)
    assert "Suspected 6 Mar Confirmed 6 Mar Resolving 7 Mar Resolved 11 Mar" in report(sam, 8).text
    earlier = report(sam, 3).text
    assert "74 - 58 24 16 6 Mar" in earlier and engine.curriculum.misconceptions[BUG].at_home in earlier


def test_the_charts_and_the_map_agree_with_the_state(engine, sam):
    page = report(sam, 3)
    assert chart(page, "Problems done") == "Problems done, each day: 0, 0, 0, 5, 5, 5, 6"
    assert chart(page, "Skills mastered").endswith(", 1, 1")
    for skill in sam.state(at=when(3, 120)).skills.values():
        assert f"{skill.name}: " in page.text
    assert "Two-digit addition without carrying: mastered" in page.text
    assert "learning, 0 of 4 right, 2 skipped" in page.text


def test_years_of_history_still_make_at_most_twelve_bars_that_hold_every_problem(engine, sam):
    drill(sam, engine.curriculum, "add-2d", "+", 500)
    bars = [int(bar) for bar in chart(report(sam, 500), "Problems done").split(": ")[1].split(", ")]
    assert len(bars) <= 12 and sum(bars) == 22


def test_a_voided_answer_leaves_the_week_too(sam):
    sam.void(sam.state().misconceptions[BUG].evidence[-1])
    assert "last 7 days: 15 of 18 right" in report(sam, 3).text


def test_days_are_the_learners_own(engine):
    kim = engine.add_learner("Kim", timezone="Pacific/Auckland")
    kim.record("2 + 2", "4", at=when(0))
    assert "4 March 2025" in report(kim, 0).text


def test_the_page_runs_nothing_fetches_nothing_and_keeps_names_as_text(engine):
    page = report(hostile(engine), 4)
    assert HOSTILE in page.text and "<img src=x onerror=alert(2)>\\x1b[2J\\u202e" in page.text
    assert not page.names & {"script", "img", "link", "iframe", "a"}
    assert not any(key in ("src", "href") or key.startswith("on") for _, tag in page.tags for key in tag)


@pytest.mark.parametrize("curriculum", ["maths", "spelling", "measures"])
def test_a_learner_with_no_answers_gets_a_page(curriculum, engine):
    with Engine(":memory:", curriculum=curriculum) as other:
        assert "no answers in" in report(other.add_learner("Kim"), 0).text


def test_the_command_picks_a_safe_name_and_writes_privately(cli, engine):
    engine.add_learner("../Ana María")
    assert cli("report", "../Ana María", "--at", "2025-03-06").code == 0
    written = Path("report-ana-maría-2025-03-06.html")
    assert "../Ana María" in Page(written).text
    assert os.name != "posix" or written.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("out", ["family.db", "report.pdf", "folder.html", "family.db/report.html"])
def test_a_bad_target_gets_one_sentence_and_leaves_no_file(cli, sam, out):
    Path("folder.html").mkdir()
    before = set(Path().iterdir())
    ran = cli("report", "Sam", "--out", out)
    assert (ran.code, ran.err.count("\n")) == (1, 1)
    assert set(Path().iterdir()) == before and sam.state().attempts == 19


def test_the_database_is_never_overwritten(engine):
    with Engine("odd.html") as odd, pytest.raises(FileError, match="database itself"):
        write_report(with_a_habit(odd), "odd.html")
