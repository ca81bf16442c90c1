from engine.text import Language


class Wordy(Language):
    """English that takes about a third more room, as German or Greek does."""

    def template(self, message):
        return super().template(message).replace(" ", "   ")


WORDY = Wordy()
