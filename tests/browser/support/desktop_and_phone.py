"""Profiles for a desktop and a phone, and pictures of them when `ELC_SHOTS` names a folder."""

import os
from pathlib import Path

SCREENS = {
    "desktop": {},
    "phone": {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True},
}


def keep_picture(page, name):
    if folder := os.environ.get("ELC_SHOTS"):
        page.screenshot(path=Path(folder, f"{name}.png"))
