"""What a problem answers when its rules cannot be met."""

from gridproof.core.answers import Answer, AnswerFormat, Number, Word
from gridproof.running.user_code import UserCode


def answer_if_impossible(code: UserCode, form: AnswerFormat) -> Answer:
    """Such as -1. None if the format has a NO of its own, or if every input has an answer."""

    def fits(value: object) -> bool:
        return value in form.words if isinstance(form, Word) else isinstance(form, Number) and type(value) is int

    if form.may_be_no:
        return None
    answer: Answer = code.get("IF_IMPOSSIBLE", "an answer that ANSWER, a Number or a Word, can read", fits, None)
    return answer
