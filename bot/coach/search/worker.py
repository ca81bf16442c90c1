"""The evaluator's process. It reads pickled questions and answers `(result, traceback or None)`."""

import os
import pickle
import signal
import sys
import threading
import traceback
from queue import SimpleQueue

from bot.coach.questions import LAST_IN_LINE, Question
from bot.coach.search.answers import answer_to
from bot.coach.search.boards import native_board
from bot.coach.search.network import Network
from bot.coach.search.situation import Situation
from engine.color import Color
from engine.position import STARTING_POSITION
from engine.stakes import Stakes

_NICENESS, _MOST_NICENESS = 5, 19


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(_MOST_NICENESS if LAST_IN_LINE in sys.argv else _NICENESS)
    # Anything that a library prints must not land among the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    def answer(result: object, failure: str | None = None) -> None:
        try:
            answers.write(pickle.dumps((result, failure)))
            answers.flush()
        except OSError:
            os._exit(0)

    network = Network()
    # A processor without the right instructions fails here, as a failure to start, and not in somebody's turn.
    network.before_roll(native_board(STARTING_POSITION), Situation(Stakes(1), Color.WHITE), 2)
    requests: SimpleQueue[Question] = SimpleQueue()
    # Only now: on Windows a pending read of standard input can block the loading of native libraries.
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    answer(None)
    while True:
        question = requests.get()
        try:
            answer(answer_to(question, network))
        except Exception:
            answer(None, traceback.format_exc())


def _listen(requests: SimpleQueue[Question]) -> None:
    """The pipe closes however the bot dies, and this thread sees that even while a search is running."""
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    except EOFError:
        os._exit(0)
    except Exception:
        traceback.print_exc()
        os._exit(1)


if __name__ == "__main__":
    main()
