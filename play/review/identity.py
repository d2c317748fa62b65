"""Which player in an imported hand is the account's owner, and what to ask when a file does not show it."""

from collections import Counter, defaultdict
from typing import TypedDict

from engine.game.rules import NOBODY
from engine.histories.record import HandRecord
from play.models import Player
from play.review.models import ScreenName, Upload

NONE_OF_THEM = ""  # as an answer, in place of a name

_NAMES_OFFERED = 12
_NAMES_COUNTED = 20_000  # at one site; past that the rarer half is forgotten


class NameQuestion(TypedDict):
    site: str
    hands: int
    names: list[tuple[str, int]]  # the commonest, each with its number of hands


def remember(player: Player, site: str, name: str) -> None:
    """The latest name wins where two of a player's names meet."""
    ScreenName.objects.filter(player=player, site=site, name=name).delete()
    ScreenName.objects.create(player=player, site=site, name=name)


class Sides:
    """Places the owner in each hand of one reading of an upload."""

    def __init__(self, upload: Upload) -> None:
        self._given = upload.screen_name.casefold()
        told = (
            ScreenName.objects.filter(player_id=upload.player_id).order_by("pk").values_list("site", "name")
        )
        remembered = [(site, name.casefold()) for site, name in told]
        found = [(site, name.casefold()) for site, name in upload.names]
        self._precedence = {key: place for place, key in enumerate(remembered + found, 1)}
        self._answered = set(found) & set(remembered)
        self._settled = {site for site, name in found if name == NONE_OF_THEM}
        # By site: the names that the owner was placed under, and the hands in which they were not.
        self.own_names: defaultdict[str, set[str]] = defaultdict(set)
        self._unplaced: Counter[str] = Counter()
        self._appearances: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def place(self, record: HandRecord) -> int:
        """The seat of the name given, or else the one dealt to, or else that of a name known at the site."""
        site, seat = record.origin.site, record.hero
        if self._given:
            names = [name.casefold() for name in record.names]
            seat = names.index(self._given) if self._given in names else NOBODY
        elif not has_owner(record):
            ranks = [self._precedence.get((site, name.casefold()), 0) for name in record.names]
            seat = ranks.index(max(ranks)) if any(ranks) else NOBODY
            if seat == NOBODY and not self._folded(record):
                self._count_unplaced(record)
        plausible = seat != NOBODY and (seat == record.hero or not has_owner(record))
        if plausible and len(self.own_names[site]) < _NAMES_COUNTED:
            self.own_names[site].add(record.names[seat])
        return seat

    def _folded(self, record: HandRecord) -> bool:
        players = record.big_table.players if record.big_table else ()
        return any((record.origin.site, one.name.casefold()) in self._precedence for one in players)

    def _count_unplaced(self, record: HandRecord) -> None:
        site = record.origin.site
        self._unplaced[site] += 1
        self._appearances[site].update(record.names)
        if len(self._appearances[site]) > _NAMES_COUNTED:
            self._appearances[site] = Counter(dict(self._appearances[site].most_common(_NAMES_COUNTED // 2)))

    def was_told(self, record: HandRecord, seat: int) -> bool:
        """Whether the owner named this seat for this upload. Only that overrules a stored hand."""
        return bool(self._given) or (record.origin.site, record.names[seat].casefold()) in self._answered

    def inferred_names(self) -> list[tuple[str, str]]:
        """After the last hand: the names that the file itself shows to be the owner's in unplaced hands."""
        names, named_before = [], {site for site, _ in self._precedence}
        for site, appearances in self._appearances.items():
            in_all = [name for name, hands in appearances.items() if hands == self._unplaced[site]]
            if self.own_names[site]:
                names += [(site, name) for name in self.own_names[site] if name in appearances]
            elif len(in_all) == len(self._appearances) == 1 and site not in named_before:
                names.append((site, in_all[0]))
        return names

    def question(self) -> NameQuestion | None:
        """After the last hand: about the largest site at which the owner was not found."""
        for site, hands in self._unplaced.most_common():
            if not self.own_names[site] and site not in self._settled:
                return {
                    "site": site,
                    "hands": hands,
                    "names": self._appearances[site].most_common(_NAMES_OFFERED),
                }
        return None


def has_owner(record: HandRecord) -> bool:
    """Whether the hand says whose history it is. At a bigger table that player may have folded."""
    return record.hero != NOBODY or (record.big_table is not None and record.big_table.hero != NOBODY)
