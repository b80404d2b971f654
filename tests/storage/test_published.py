"""Published curricula on each database: in a backup, and in a rebuild."""

from contextlib import closing

import pytest

from learnloop import Conflict, Engine, InvalidInput
from learnloop.engine.courses import Courses
from learnloop.engine.store.workers import open_executor

QUIZ = '[[skill]]\nid = "s"\nname = "S"\ngrade = 1\n[[skill.item]]\nquestion = "Café?"\nanswer = "{}"\n'


@pytest.mark.slow
@pytest.mark.usefixtures("real_clock")
def test_a_backup_and_every_worker_have_them(db):
    with closing(Courses(Engine(db))) as courses, Engine(db) as other:
        assert all(fault.warning for fault in courses.publish("quiz", "toml", QUIZ.format("no"), "red"))
        for name in ("Ana", "Ben"):
            courses.engine("red:quiz").add_learner(name, group="red").record("Café?", "yes")
        Courses(other).publish("quiz", "toml", QUIZ.format("yes"), "red")
        assert courses.engine("red:quiz").learner("Ana").state().correct == 1

        with Engine(db, curriculum="red:quiz") as own, open_executor(2) as executor:
            replayed = own.rebuild()
            assert replayed >= 2
            assert other.rebuild() == other.rebuild(executor=executor) == replayed
            assert own.rebuild(executor=executor) == replayed
        checked = other.check()
        assert checked.ok and checked.snapshots >= 2
        other.backup("copy.db")
    with Engine("copy.db", curriculum="red:quiz") as copy:
        assert copy.learner("Ben").state().correct == 1


@pytest.mark.slow
def test_every_worker_loses_one_that_is_deleted(db):
    with closing(Courses(Engine(db))) as courses, closing(Courses(Engine(db))) as other:
        courses.publish("quiz", "toml", QUIZ.format("yes"))
        other.engine("quiz").add_learner("Ana").record("Café?", "yes")
        with pytest.raises(Conflict, match="by 1 learner"):
            courses.delete("quiz")
        assert courses.delete("quiz", force=True)
        with pytest.raises(InvalidInput, match="not 'quiz'"):
            other.engine("quiz")
        assert other.main.learner("Ana").history()[-1].correct
