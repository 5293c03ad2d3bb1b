"""The names under which downloads are offered."""

import re
from urllib.parse import quote

from starlette.responses import Response


def file_name(title: str, suffix: str) -> str:
    """Without the signs that some file system forbids."""
    stem = " ".join(re.sub(r'[\x00-\x1f<>:"/\\|?*]', " ", title).split())[:80].strip(". ")
    return f"{stem or 'Kampfrunde'}.{suffix}"


def download(content: bytes | str, title: str, suffix: str, media_type: str) -> Response:
    offered = f"attachment; filename*=utf-8''{quote(file_name(title, suffix))}"
    return Response(content, media_type=media_type, headers={"Content-Disposition": offered})
