from bot.chat.jobs.tap_memory import TapMemory
from engine.draft import Draft
from engine.position import STARTING_POSITION


def test_taps_that_alternate_between_two_processes_all_count():
    start, shown = Draft.begin(STARTING_POSITION, (1, 1)), ()
    for memory in [TapMemory(), TapMemory()] * 2:
        shown = memory.add((1, 1), start, shown, (61,))
    assert shown == ((61,),) * 4
