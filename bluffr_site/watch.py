"""`bluffr watch`: import hand histories into the local site as a poker client writes them."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bluffr_site.manage import choose_settings
from engine.errors import InputError

if TYPE_CHECKING:
    from play.review.watching import FileNews


def command(
    folder: Annotated[Path, typer.Argument(help="Where the client keeps its hand histories.")],
    user: Annotated[str, typer.Option(metavar="NAME", help="Your account on the local site.")],
    screen_name: Annotated[str, typer.Option(help="Who you are, if the hands do not say.")] = "",
) -> None:
    """Import finished hands from a folder as they are written, for review after play."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder")
    choose_settings()

    import django

    django.setup()

    from bluffr_site.startup import migrate
    from play.models import Player
    from play.review.watching import WatchedFolder

    migrate()
    player = Player.objects.filter(username=user, is_active=True).first()
    if not player:
        raise InputError(f"there is no account named {user!r}: run `bluffr serve`, and sign up there first")
    print(f"Watching {folder} for {user} (Ctrl-C stops it)", flush=True)
    told: dict[Path, list[str]] = {}
    for news in WatchedFolder(folder, player, screen_name).follow():
        remarks = _remarks(news)
        added = [f"{news.added:,} hand{'s' * (news.added > 1)} added"] if news.added else []
        if words := added + [remark for remark in remarks if remark not in told.get(news.path, ())]:
            print(
                f"{news.upload.name if news.upload else ascii(news.path.name)}: {'; '.join(words)}",
                flush=True,
            )
        told[news.path] = remarks


def _remarks(news: "FileNews") -> list[str]:
    """What stands between a file and the list of hands."""
    if not (upload := news.upload):
        return [f"not read: {news.problem}"]
    remarks = [f"stopped: {upload.error}"] if upload.error else []
    if upload.question:
        remarks.append("it does not say who you are: answer on the Import page, or give --screen-name")
    elif upload.absent:
        remarks.append("hands that you are not in are left out")
    return remarks + list(dict.fromkeys(f"skipped: {reason}" for *_, reason in upload.reasons))
