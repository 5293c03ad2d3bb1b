"""The language of a request: `?lang=`, else the switch's cookie, else the browser's."""

import re

from starlette.requests import HTTPConnection

from kampfrunde.core.base.records import LANGUAGES
from kampfrunde.wording.words import Words


def words_for(request: HTTPConnection) -> Words:
    # Browsers list their languages in the order of preference.
    accepted = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("accept-language", "").lower())
    wanted = [request.query_params.get("lang"), request.cookies.get("lang"), *accepted]
    return Words(next((each for code in wanted for each in LANGUAGES if each == code), "en"))
