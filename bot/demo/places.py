"""The channel and its threads, as the page's script is told of them."""

from bot.demo.awaited import Awaited, awaited
from bot.demo.stage import Stage


async def describe_places(stage: Stage, here_id: int) -> list[dict[str, object]]:
    """Ids go as strings: they are too long for JavaScript's numbers."""
    return [
        {
            "id": str(place.id),
            "name": place.name,
            "isHere": place.id == here_id,
            "awaited": (wanted := await awaited(stage, place.id)) and _describe(stage, wanted),
        }
        for place in stage.places
    ]


def _describe(stage: Stage, wanted: Awaited) -> dict[str, object]:
    member = next(each for each in (*stage.members, *stage.regulars) if each.id == wanted.member_id)
    return {
        "member": str(member.id),
        "name": member.name,
        "isByHand": member in stage.members,
        "isTurn": wanted.is_turn,
        "question": f"{wanted.question} {wanted.message_id}",
        "message": str(wanted.message_id) if wanted.message_id else None,
    }
