"""Every column of a log is read, kept or named."""

import pandas as pd
import pytest

from learnloop import FileError, analysis, export_file, import_file

WORK = ("learner", "problem", "answer")


@pytest.mark.parametrize(
    "text",
    [
        "learner,problem,answer,,learner,problem,answer\nAnn,7 + 8,15,,Sam,52 - 38,26\n,,,,Sam,1 + 1,2\n",
        "learner,problem,answer,learner.1,problem.1,answer.1\nSam,52 - 38,26,Ann,7 + 8,15\nSam,1 + 1,2,,,\n",
        "learner,problem,answer,problem 2,answer 2\nSam,52 - 38,26,1 + 1,2\nAnn,7 + 8,15,,\n",
        "Problem A,Problem B,Answer B,Answer A,Pupil\n52 - 38,1 + 1,2,26,Sam\n7 + 8,,,15,Ann\n",
        "name,question 1,response 1,question 2,response 2\nSam,52 - 38,26,1 + 1,2\nAnn,7 + 8,15\n",
    ],
)
def test_a_row_with_several_answers_is_read_whole(imported, text):
    _, rows = imported(text, *WORK)
    assert rows == [("Ann", "7 + 8", "15"), ("Sam", "52 - 38", "26"), ("Sam", "1 + 1", "2")]


def test_one_time_beside_two_answers_belongs_to_the_nearer(imported):
    text = "learner,problem,answer,seconds,problem 2,answer 2,room\nSam,1 + 1,2,9,1 + 2,3,Oak\n"
    assert imported(text, "seconds", "room")[1] == [(9, "Oak"), (None, "Oak")]


def test_marks_side_by_side_are_read_whole(imported):
    text = "learner,skill 1,correct 1,skill 2,correct 2\nSam,a,1,b,0\n"
    assert imported(text, "skill", "correct")[1] == [("a", True), ("b", False)]


@pytest.mark.parametrize("heading", ["child answer", "Student_Response", "Sam's answer", "answer given"])
def test_beside_the_childs_answer_a_bare_answer_is_the_key(imported, heading):
    report, rows = imported(
        f"learner,problem,answer,{heading}\nSam,52 - 38,14,26\n", "answer", "extra_answer"
    )
    assert rows == [("26", 14)]
    assert f"read from '{heading}', not 'answer'" in report.remarks[0]


@pytest.mark.parametrize("heading", ["correct answer", "key", "answer 2", "second answer"])
def test_a_key_or_a_second_answer_is_named_and_kept(imported, heading):
    report, rows = imported(f"learner,problem,{heading},answer\nSam,52 - 38,14,26\n", "answer", heading)
    assert rows == [("26", 14)]
    assert f"not '{heading}'" in report.remarks[0]


@pytest.mark.parametrize(
    "pair", [("answer", "response"), ("answer", "Answer"), ("Sam's answer", "Ann's answer")]
)
def test_columns_with_equal_claims_to_be_the_answer_are_not_guessed_between(imported, pair):
    with pytest.raises(FileError, match=f"'{pair[0]}' and '{pair[1]}' could each"):
        imported(f"learner,problem,{','.join(pair)}\nSam,52 - 38,14,26\n")


def test_a_map_settles_which_column_is_the_answer(imported):
    text = "learner,problem,answer,response\nSam,52 - 38,14,26\n"
    assert imported(text, "answer", columns={"answer": "response"})[1] == [("26",)]


MARKED = "learner,skill,item,answer,correct,class,hints,source,code,\n"
MARKED += "Sam,a,q1,cat,0,4B,2,web,007,odd\nSam,a,q2,,1,,,,,\n"


def test_what_was_typed_and_every_other_column_reach_the_analyst(imported, file):
    columns = ("answer", "class", "hints", "extra_source", "code", "column 10")
    report, rows = imported(MARKED, *columns)
    assert rows == [("cat", "4B", 2, "web", "007", "odd"), (None,) * 6]
    assert "'class', 'hints', 'source', 'code' and 'column 10'" in report.remarks[-1]
    assert list(analysis.read_attempts(file(MARKED)))[6:] == list(columns)


def test_other_columns_can_be_left_behind(imported, engine):
    imported(MARKED, columns={"extra": ""})
    assert list(analysis.attempts(engine))[-2:] == ["source", "grade"]


def test_a_files_own_mark_and_problem_are_kept(imported):
    text = "learner,problem,item,answer,skill,correct\n"
    text += "Sam,1 + 1,q1,2,add,0\nSam,Capital of Peru?,q2,Quito,geo,0\n"
    assert imported(text, "problem", "answer", "correct", "extra_correct")[1] == [
        ("1 + 1", "2", True, 0),
        ("Capital of Peru?", "Quito", False, 0),
    ]


def test_an_apps_own_questions_keep_its_marks_without_a_skill_column(imported):
    text = "user,question,user_answer,correct,note\nSam,Capital of Peru?,Quito,0,a\x00b\n"
    assert imported(text, "skill", "answer", "correct")[1] == [("Capital of Peru?", "Quito", False)]


@pytest.mark.parametrize("name", ["sam.jsonl", "sam.csv", "sam.xlsx", "sam.json"])
def test_exports_keep_ids_typed_answers_and_other_columns(imported, engine, other, tmp_path, name):
    imported("student,username,skill,answer,correct,class,date\nSam,s1,a,=cat,0,4B,2026-03-14\n")
    export_file(engine.learner("Sam"), tmp_path / name)
    import_file(other, tmp_path / name)
    [row] = analysis.attempts(other.learner(id="s1")).to_dict("records")
    assert (row["learner"], row["answer"], row["class"]) == ("Sam", "=cat", "4B")
    assert import_file(engine, tmp_path / name).added == 0


NAMESAKES = "Username,Student,Problem,Answer\na1,Alex Ash,52 - 38,26\na2,Alex Ash,52 - 38,14\n"


def test_namesakes_with_ids_are_two_learners(imported, engine, file):
    report, rows = imported(NAMESAKES, "learner", "answer")
    assert rows == [("Alex Ash (a1)", "26"), ("Alex Ash (a2)", "14")]
    assert "different learners: 'a1' and 'a2'" in report.remarks[-1]
    assert engine.learner(id="a2").name == "Alex Ash"
    assert analysis.read_attempts(file(NAMESAKES)).learner.nunique() == 2
    assert imported(NAMESAKES)[0].added == 0
    with pytest.raises(FileError, match="several learners are called 'alex ash'"):
        imported("learner,problem,answer\nalex ash,1 + 1,2\n")


def test_namesakes_in_two_files_are_two_learners(imported, engine):
    header, *rows = NAMESAKES.splitlines()
    for row in rows:
        imported(f"{header}\n{row}\n")
    assert len(engine.learners()) == 2


@pytest.mark.parametrize(
    "text",
    [
        "user id,skill,correct\naB3,x,1\nAb3,x,0\n",
        "first name,last name,skill,correct\nAlex,Ash,x,1\nAlex,Oak,x,0\n",
        "name,email,skill,correct\nSam,mum@example.org,x,1\nAnn,mum@example.org,x,0\nSam,MUM@example.org,x,1\n",
    ],
)
def test_whatever_tells_two_children_apart_is_heeded(imported, engine, text):
    imported(text)
    assert len(engine.learners()) == 2
    assert imported(text)[0].added == 0


def test_one_name_in_two_classes_is_refused_until_the_user_says_who_they_are(imported, engine):
    text = "name,class,skill,correct\nAlex,3A,x,1\nAlex,4B,x,0\n"
    with pytest.raises(FileError, match=r"'Alex' has another 'class' on line 3.* --map class='class'"):
        imported(text)
    assert not engine.learners()
    assert imported(text, columns={"class": ""}, dry_run=True)[0].new_learners == ("Alex",)
    assert imported(text, "learner", columns={"class": "class"})[1] == [("Alex (3A)",), ("Alex (4B)",)]


def test_a_learner_without_an_id_takes_the_rows_of_their_only_namesake(imported, engine):
    engine.add_learner("Alex Ash")
    assert imported(NAMESAKES.rsplit("a2", 1)[0], dry_run=True)[0].new_learners == ()
    assert len(imported(NAMESAKES, dry_run=True)[0].new_learners) == 2


def test_a_dataframe_is_imported_as_its_file_would_be(engine, file):
    text = "learner,skill,correct,at,seconds,n\n7,a,1,2026-03-14 10:00,1.125,\n7,b,0,2026-03-14 11:00,,3\n"
    frame = pd.read_csv(file(text), parse_dates=["at"], index_col="learner").astype({"correct": bool})
    assert import_file(engine, frame).added == 2
    assert import_file(engine, file(text)).added == 0
    assert analysis.attempts(engine).seconds[0] == 1.125
    with pytest.raises(FileError, match="The table has the columns 'learner' and 'n'"):
        import_file(engine, frame[["n"]])


def test_marks_may_be_written_as_numpy_saves_them(imported):
    _, rows = imported(
        "learner,skill,correct\nAnn,a,1.000000e+00\nAnn,a,0.000000e+00\nAnn,a,1E+00\n", "correct"
    )
    assert rows == [(True,), (False,), (True,)]
    with pytest.raises(FileError, match="neither 1 nor 0"):
        imported("learner,skill,correct\nAnn,a,1E+01\n")


def test_skills_that_differ_only_as_a_typist_would_are_pointed_out(file):
    log = file("learner,skill,correct\nAnn,area,1\nAnn,AREA,0\nAnn,x~~area.,1\nAnn,a+b,1\nAnn,a-b,1\n")
    assert analysis.read_attempts(log).attrs["notes"] == [
        "'AREA' is taken as a different skill from 'area', and likewise 1 other."
    ]
