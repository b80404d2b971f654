"""How likely a learner is to answer correctly: a logistic model over a running summary of their results."""

from learnloop.state.proficiency.model import Model
from learnloop.state.proficiency.summary import Question, Summary

__all__ = ["Model", "Question", "Summary"]
