import io

import pytest
from PIL import ExifTags, Image
from PIL.PngImagePlugin import PngInfo

from kampfrunde.core.base.errors import InputError
from kampfrunde.formats.pictures import read_picture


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


@pytest.mark.parametrize("kind", ["zTXt", "iTXt", "iCCP"])
def test_a_png_with_much_metadata_is_read_and_turned_upright(kind):
    much, texts, exif = "x" * 2_000_000, PngInfo(), Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    if kind != "iCCP":
        (texts.add_text if kind == "zTXt" else texts.add_itxt)("Comment", much, zip=True)
    profile = much.encode() if kind == "iCCP" else None
    plain, laden = io.BytesIO(), io.BytesIO()
    image = Image.new("RGB", (8, 4), "red")
    image.save(plain, "PNG", exif=exif)
    image.save(laden, "PNG", exif=exif, pnginfo=texts, icc_profile=profile)
    picture = read_picture(laden.getvalue())
    assert (picture, picture.aspect) == (read_picture(plain.getvalue()), 0.5)
    with pytest.raises(InputError, match="damaged"):
        read_picture(laden.getvalue()[:-30])
