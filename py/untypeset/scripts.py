"""What the stages need to know about writing systems."""

import re

HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
# Chinese and Japanese, with their punctuation: written without spaces, and wrapped anywhere.
UNSPACED = HAN + "\u3001-\u30ff\u3100-\u312f\ufe10-\ufe1f\ufe30-\ufe4f\uff01-\uff9f"
HANGUL = "\u1100-\u11ff\u3130-\u318f\uac00-\ud7af"
RIGHT_TO_LEFT = "\u0590-\u065f\u066d-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"

is_unspaced = re.compile(f"[{UNSPACED}]").match
has_unspaced = re.compile(f"[{UNSPACED}]").search
is_hangul = re.compile(f"[{HANGUL}]").match
has_caseless = re.compile(f"[{UNSPACED}{HANGUL}{RIGHT_TO_LEFT}]").search
has_right_to_left = re.compile(f"[{RIGHT_TO_LEFT}]").search

_STOPS = ".!?:。！？：．…؟"
_SENTENCE_END = re.compile(rf"[{_STOPS}][\"'”’)）\]」』》】]*(?:\[[\d,–\- ]+\])?$")


def ends_sentence(text: str) -> bool:
    if not text or text[-1].isalnum():
        return False
    return text[-1] in _STOPS or _SENTENCE_END.search(text[-24:]) is not None
