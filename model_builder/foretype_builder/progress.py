"""Progress bars, on standard error when that is a terminal."""

from typing import NoReturn

from tqdm import tqdm


def progress(stage: str, total: int, unit: str = "step") -> "tqdm[NoReturn]":
    return tqdm(
        desc=stage,
        total=total or None,
        unit=unit,
        unit_scale=unit == "B",
        disable=None,
        leave=False,
    )
