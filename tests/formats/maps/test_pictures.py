import io

import pytest
from PIL import Image

from kampfrunde.core.base.errors import InputError
from kampfrunde.formats.maps.pictures import read_picture


@pytest.mark.parametrize("size", [(65_536, 1), (1, 65_536)])
def test_a_strip_is_refused_although_it_has_few_pixels(size):
    saved = io.BytesIO()
    Image.new("1", size).save(saved, "PNG")
    with pytest.raises(InputError, match="limit of 65535"):
        read_picture(saved.getvalue())


def test_a_webp_that_claims_a_huge_canvas():
    saved = io.BytesIO()
    Image.new("RGB", (9, 5)).save(saved, "WEBP", xmp=b"x")
    content = bytearray(saved.getvalue())
    content[24:30] = (16_000).to_bytes(3, "little") * 2
    with pytest.raises(InputError, match="more pixels than the limit of 100 million"):
        read_picture(bytes(content))
