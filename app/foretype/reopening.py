"""Opens an engine's personal words again in another process, for an import beside typing."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from foretype.language.choices import bundled_models
from foretype.personal.importers.background import OpenWords
from foretype.personal.learning.passages import Mask
from foretype.personal.words import PersonalWords
from foretype.predict.engine import Engine
from foretype.profile import Profile
from foretype.settings import Settings
from foretype.startup import open_engine


def words_opener(engine: Engine) -> OpenWords:
    settings = replace(engine.settings, neural=False, model="")
    codes, bundled = [language.code for language in engine.languages], bundled_models()
    own = (
        each.model.path for each in engine.languages if each.model.path != bundled.get(each.code)
    )
    return partial(_open_words, next(own, None), codes, engine.personal.profile, settings)


@contextmanager
def _open_words(
    model: Path | None, codes: list[str], profile: Profile, settings: Settings
) -> Iterator[tuple[PersonalWords, Mask]]:
    from foretype.proofreading.masking import DoubtMask
    from foretype.proofreading.proofreader import Proofreader

    with closing(open_engine(model, language=codes, profile=profile, settings=settings)) as engine:
        yield engine.personal, DoubtMask(Proofreader(engine))
