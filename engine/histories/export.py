"""Many hands as one text, a piece at a time."""

from enum import StrEnum

from engine.histories import phh_writer, pokerstars_writer
from engine.histories.record import HandRecord


class Export(StrEnum):
    PHH = "phh"
    POKERSTARS = "pokerstars"

    def piece(self, record: HandRecord, position: int, alone: bool = False) -> str:
        """The text of the hand at a position, from 1. Several PHH hands make a PHHS file."""
        if self is Export.POKERSTARS:
            return pokerstars_writer.write_hand(record)
        return phh_writer.write_hand(record) if alone else phh_writer.write_section(record, position)

    def suffix(self, alone: bool = False) -> str:
        return "txt" if self is Export.POKERSTARS else "phh" if alone else "phhs"
