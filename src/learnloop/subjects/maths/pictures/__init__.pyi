from .beginners import question_picture
from .worked import picture_of

__all__ = ["picture_of", "question_picture"]
