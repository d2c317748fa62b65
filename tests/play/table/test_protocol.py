import re
from typing import get_args

from engine.folders import PROJECT_ROOT
from play.table.messages import Message, Ping
from play.table.refusals import ErrorCode
from play.table.service import find_table
from play.table.state import describe_table


def test_the_docs_name_every_message_key_and_code(seat, player):
    seat.deal()
    messages = [*get_args(Message), Ping]
    state = describe_table(find_table(player.pk))
    names = {*ErrorCode, *state, *state["hand"]}
    names |= {get_args(message.model_fields["type"].annotation)[0] for message in messages}
    names |= {key for message in messages for key in message.model_fields}
    documented = re.findall(
        r"`(?:hand\.)?(\w+)`", (PROJECT_ROOT / "docs/site.md").read_text(encoding="utf-8")
    )
    assert names - set(documented) == set()
