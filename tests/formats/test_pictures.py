import io

import pytest
from PIL import Image

from kampfrunde.core.errors import InputError
from kampfrunde.formats.pictures import read_picture


@pytest.mark.parametrize("size", [(65_536, 1), (1, 65_536)])
def test_a_strip_is_refused_although_it_has_few_pixels(size):
    saved = io.BytesIO()
    Image.new("1", size).save(saved, "PNG")
    with pytest.raises(InputError, match="limit of 65535"):
        read_picture(saved.getvalue())
