"""The emblems' outlines, in a square from -50 to 50. Where two of them overlap, there is a hole."""

from markupsafe import Markup


def _dot(x: float, y: float, radius: float) -> str:
    half = f"a{radius} {radius} 0 1 0"
    return f"M{x - radius} {y}{half} {2 * radius} 0{half} {-2 * radius} 0z"


def _upright(*outlines: str) -> Markup:
    return Markup('<path d="{}"/>').format("".join(outlines))


def _slanted(*outlines: str) -> Markup:
    return Markup('<path transform="rotate(40)" d="{}"/>').format("".join(outlines))


EMBLEMS = {
    "sword": _slanted("M0-50l8 12v52h-16v-52zM-21 16h42v8h-42zM-4 25h8v12h-8z", _dot(0, 43, 6)),
    "dagger": _slanted("M-7-42q23 20 17 48h-17zM-17 8h36v7h-36zM-5 17h12v21q-6 7-12 0z"),
    "axe": _slanted("M-9-42h8v90h-8zM1-28q13 0 21-12q16 25 0 50q-8-14-21-14zM-11-26l-15 9 15 9z"),
    "club": _slanted("M0-47q17 0 15 22l6 5-7 4-9 52q5 11-5 11t-5-11l-6-37-7-5 5-4q-8-37 13-37z"),
    "hammer": _slanted("M-25-38h50v28h-50zM-5-46h10v6h-10zM-5-8h10v56h-10z"),
    "spear": _slanted("M0-52q17 26 4 40h-8q-13-14 4-40zM-10-10h20v6h-20zM-3.5-2h7v52h-7z"),
    "staff": _slanted("M-4 50v-60q-20-9-13-30q3 20 17 20t17-20q7 21-13 30v60z", _dot(0, -35, 10)),
    "bow": _slanted(
        "M-46 12q14-30 41-33v9q-22 3-35 22h35v4h-41zM46 12q-14-30-41-33v9q22 3 35 22h-35v4h41z",
        "M0-50l11 19h-8v55l8 8v12l-11-8-11 8v-12l8-8v-55h-8z",
    ),
    "gun": _upright("M-36-22h70v-5h6v21h-32v15h-19l-5 24h-22l9-38-7-6zM-8-5l-2 9h13v-9z"),
    "fist": _upright(
        "M-32-24a7 7 0 0 1 14 0v16h-14zM-15-31a7 7 0 0 1 14 0v23h-14z",
        "M2-29a7 7 0 0 1 14 0v30h-14zM19-22a7 7 0 0 1 14 0v23h-14z",
        "M-34-4h32q2 13-12 13h-6v4h8q12 0 14-8h31q0 16-13 23v12h-38v-12q-18-8-16-32z",
    ),
    "beast": _upright(
        "M-33-42l21 19h24l21-19 3 33 7 15-23 16-10 20h-20l-10-20-23-16 7-15z",
        "M-25-7l16 6-2 7-10-3zM25-7l-16 6 2 7 10-3zM-8 23h16l-8 11z",
    ),
    "paw": _upright(
        "M0-2q12 0 18 13q14 12 8 22t-26 3q-20 7-26-3t8-22q6-13 18-13z",
        "M-14-44q20 32 0 35q-17-3 0-35zM14-44q17 32 0 35q-20-3 0-35z",
        "M-40-24q25 24 8 30q-15 0-8-30zM40-24q-25 24-8 30q15 0 8-30z",
    ),
    "dragon": _upright(
        "M-47-4l6-9 5 3 18-10q8-17 33-24l-10 18q14-11 33-10l-16 14 19 6-10 6 14 14-11 1 8 17-10-2",
        " 1 16q-20 12-44 7q16-14 10-30l-14 6-20 3-3-6 22-8 4-5-13 2-3 6-3-5-8 1-3 5z",
        "M-16-12l14-6-3 8z",
    ),
    "crawler": _upright(
        "M0-26q9 0 9 10l11-7 5-19 5 2-5 22-15 11v3l21-4 13-10 3 5-14 11-21 4 19 6 12 18-5 3-11-16",
        "-11-3 9 12 2 20h-6l-3-15q-5 11-18 11t-18-11l-3 15h-6l2-20 9-12-11 3-11 16-5-3 12-18 19-6",
        "-21-4-14-11 3-5 13 10 21 4v-3l-15-11-5-22 5-2 5 19 11 7q0-10 9-10z",
    ),
    "kraken": _upright(
        "M0-44q26 0 24 28l-4 16q6 14 16 8q4-4 1-11q13 7 5 18q-10 9-24-1q0 17 14 21q-23 6-27-16l-5",
        " 27-5-27q-4 22-27 16q14-4 14-21q-14 10-24 1q-8-11 5-18q-3 7 1 11q10 6 16-8l-4-16",
        "q-2-28 24-28z",
        _dot(-9, -6, 5),
        _dot(9, -6, 5),
    ),
    "skull": _upright(
        "M0-40q35 0 35 34q0 20-14 26v18h-9v-10h-4v10h-16v-10h-4v10h-9v-18q-14-6-14-26q0-34 35-34z",
        "M0 7l6 13h-12z",
        _dot(-15, -3, 10),
        _dot(15, -3, 10),
    ),
    "creature": _upright(
        "M-28-44q0 17 14 20q14-5 28 0q14-3 14-20q16 20 3 35q9 46-31 51q-40-5-31-51q-13-15 3-35z",
        "M-22-7l17 8-13 5zM22-7l-17 8 13 5zM-17 17l7 7 5-6 5 6 5-6 5 6 7-7q-3 16-17 16t-17-16z",
    ),
    "stranger": _upright(
        "M0-45q26 14 28 50l-7 9 17 14q-38 26-76 0l17-14-7-9q2-36 28-50z",
        "M0-22q14 8 16 24l-16 16-16-16q2-16 16-24z",
    ),
}
