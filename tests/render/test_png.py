import random
from io import BytesIO

import pytest
from PIL import Image

from bot.render.png import encode_png


def speckled(specks):
    rng, image = random.Random(0), Image.new("P", (1000, 750), 1)
    image.putpalette([255, 0, 0, 0, 255, 0, 0, 0, 255])
    for _ in range(specks):
        image.putpixel((rng.randrange(1000), rng.randrange(750)), rng.choice((0, 2)))
    return image


@pytest.mark.parametrize("specks", [100, 28_000, 32_000], ids=["plain", "crowded", "very crowded"])
def test_a_picture_comes_back_the_same_and_within_its_budget(specks):
    image = speckled(specks)
    png = encode_png(image)

    Image.open(BytesIO(png)).verify()
    assert Image.open(BytesIO(png)).convert("RGB").tobytes() == image.convert("RGB").tobytes()
    assert len(png) <= 60_000
