"""What runs at every sweep or move must not slow down as a club's history grows."""

import re

from tests.support.chats import friends
from tests.support.pairs import Pair

GROWING = "matches|m|actions|results|r|players|p|person|tournaments|imports|private_homes"
WALKS_EVERY_ROW = re.compile(rf"SCAN ({GROWING})$|\(home_id[<>]\?\)")


async def test_a_sweep_and_a_move_read_no_table_that_grows_from_end_to_end(server, monkeypatch):
    pair = await Pair(server, friends(server, server.white, server.red), server.white, server.red).start()
    await server.start()
    statements = set()
    monkeypatch.setattr("tests.support.databases.note", lambda _, sql: statements.add(sql))
    await server.restart(background_analysis=True)
    statements -= {each for each in statements if "UNION SELECT home_id FROM servers" in each}  # Once, at login.
    await server.type_turn()
    await pair.turn()
    await server.wait(0)

    walks = {}
    for sql in list(statements):
        plan = await server.db.rows(f"EXPLAIN QUERY PLAN {sql}", *[1] * sql.count("?"))
        if found := [step for *_, step in plan if WALKS_EVERY_ROW.search(step)]:
            walks[sql] = found
    assert len(statements) > 30
    assert walks == {}
