"""A club goes on playing while a question is open. Only a change to what was asked about makes it ask again."""

import pytest

from tests.support.club import answer, text


async def entered_the_other_way(event):
    return await event.report(2, 1)


async def entered_twice(event):
    return await event.report(1, 2)


async def voided_twice(event):
    await event.void(1)
    return await event.void(1)


async def ruled_on(event):
    return await event.rule(1, "wins the match")


async def overruled(event):
    return await event.rule(2, "wins the match", opponent=event.members[0])


async def test_a_result_is_replaced_though_its_players_have_begun_their_first_matches_meanwhile(server, event):
    await event.open(4, format="league")
    await event.report(1, 2)
    asked = await event.report(2, 1)
    await event.arrange(1, 3)
    await event.arrange(2, 4)
    await server.choose(server.admin, "Replace match 1", asked)
    assert (await event.stored()).field.wins() == {2: 1}


@pytest.mark.parametrize(
    ("ask", "label", "done"),
    [
        (entered_the_other_way, "Replace", "It replaces match 1"),
        (entered_twice, "Yes, it is another", "Match 2"),
        (voided_twice, "Restore it", "counts again"),
        (ruled_on, "Against Player 3", "wins"),
        (overruled, "Overrule it", "wins"),
    ],
)
async def test_an_answer_counts_whatever_its_players_have_changed_about_themselves(server, event, ask, label, done):
    await event.open(4, format="league")
    await event.report(1, 2)
    asked = await ask(event)
    await server.slash(event.members[0], "preferences", high_contrast=True)
    assert done in text(answer(await server.choose(server.admin, label, asked)))


async def test_later_matches_are_undone_whatever_their_players_have_changed_about_themselves(server, event):
    await event.open(3)
    await event.win(3, 2)
    asked = await event.void(1)
    await server.slash(event.members[0], "preferences", high_contrast=True)
    await server.choose(server.admin, "Undo them", asked)
    assert set(await event.live()) == {(2, 3)}
