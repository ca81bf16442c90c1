"""What holds for every format."""

import gzip
import random
import zlib

import pytest

from engine.color import Color
from engine.formats import packing
from engine.formats.files import layout_of
from engine.formats.limits import MAX_BYTES
from engine.formats.mat import UnreadableMatch, check, read_match
from engine.formats.notes import Oddity, Remark
from engine.match import Ending
from tests.engine.formats.exports import export
from tests.engine.formats.saved.writers import as_bgf, as_xg, bgf_file, misread, sample, xg_file
from tests.engine.formats.sheets import assert_safe_to_evaluate, course, fixture, results
from tests.support.proofreading import PSEUDO, latin_words

SAVED = ["xg", "bgf", "sgf"]


@pytest.mark.parametrize("suffix", SAVED)
def test_the_same_game_reads_the_same_in_every_format(suffix):
    file, text = read_match(sample(suffix)), read_match(sample("mat"))
    assert (file.names.both, file.plays, file.notes) == (("Ann", "Bob"), (56,), ())
    assert results(file) == [(Color.WHITE, 2, Ending.RESIGNED)]
    assert course(file.transcript) == course(text.transcript)


@pytest.mark.parametrize(
    ("name", "length", "result", "plays"),
    [
        ("xg-blank-start-board.xg", 1, (Color.WHITE, 1), 4),
        ("sgf-empty-first-turn.sgf", 1, (Color.RED, 1), 4),
        ("sgf-final-cube-in-root.sgf", 5, (Color.RED, 2), 6),
    ],
)
def test_a_writers_habits_lose_no_game(name, length, result, plays):
    file = read_match(misread(name))
    assert (file.transcript.length, [each[:2] for each in results(file)], file.notes) == (length, [result], ())
    assert (file.plays, len(file.transcript.turns)) == ((plays,), plays)


@pytest.mark.parametrize("suffix", SAVED)
@pytest.mark.parametrize("size", [301, 1024, 1777])
def test_where_a_file_is_cut_into_pieces_makes_no_difference(monkeypatch, suffix, size):
    comment = ("C[" + "\\]é\n\\\\" * 2000 + "]").encode()
    data = sample(suffix).replace(b"MR[]", comment, 3) if suffix == "sgf" else sample(suffix)
    whole = read_match(data)
    for module in ("written.text", "saved.inflating"):
        monkeypatch.setattr(f"engine.formats.{module}.PIECE_BYTES", size)
    assert (read_match(data), whole.plays) == (whole, (56,))


@pytest.mark.parametrize("write", [as_xg, as_bgf])
@pytest.mark.parametrize("number", range(8))
def test_a_match_reads_as_its_text_does(write, number):
    text = read_match(export(number, stop="played out").text().encode())
    file = read_match(write(text.transcript))
    assert (course(file.transcript), file.plays, file.notes) == (course(text.transcript), text.plays, ())


@pytest.mark.parametrize("write", [as_xg, as_bgf])
def test_money_play_reads_as_its_text_does(write):
    transcript = read_match(fixture("money.mat").encode()).transcript
    assert course(read_match(write(transcript)).transcript) == course(transcript)


@pytest.mark.parametrize("suffix", SAVED)
def test_a_file_that_is_cut_anywhere_is_refused(suffix):
    data = sample(suffix).rstrip()
    for size in [*range(24, len(data), len(data) // 60), len(data) - 1]:
        with pytest.raises(UnreadableMatch, match="cut short"):
            read_match(data[:size])


@pytest.mark.parametrize("suffix", [*SAVED, "mat"])
def test_no_format_is_read_past_the_limit(suffix):
    with pytest.raises(UnreadableMatch, match="over 8 MB"):
        read_match(sample(suffix).ljust(MAX_BYTES + 1))


@pytest.mark.parametrize("data", [*map(sample, [*SAVED, "mat", "gam"]), fixture("live.mat").encode()], ids=len)
def test_packing_loses_nothing_but_the_analysis(data):
    packed = packing.pack(layout_of(data))
    assert check(packing.unpack(packed)) == read_match(data)
    assert len(packed) < 1500
    with pytest.raises(UnreadableMatch):
        read_match(packed)


def test_the_first_packed_form_still_opens():
    head = '[7,1,{"crawford":[1,"0"]},["A","B"],true]'
    sheets = '[[2,[6,0],[[3,"roll",false,"8/5 6/5",[3,1],0,true],[3,"win",false,"1",null,0,true]]]]'
    form = f'[{head},{sheets},[[2,"a remark","remark"]],[[1,"The match"],[9,"Game 1"],[10,"Game 1, turn 1"]]]'
    file = check(packing.unpack(b"\x89layout 1\n" + zlib.compress(form.encode())))
    assert (file.names.both, results(file)) == (("A", "B"), [(Color.RED, 1, Ending.RESIGNED)])
    assert ([(note.line, str(note.place)) for note in file.notes], file.plays) == ([(9, "Game 1")], (1,))
    assert file.notes[0].text == "a remark"


def test_the_first_packed_form_still_tells_a_cube_that_was_set():
    sheets = '[[1,[0,0],[[2,"set_up",true,"the cube was set by hand",null,0,true]]]]'
    form = f'[[7,1,{{}},["A","B"],true],{sheets},[],[]]'
    [note] = check(packing.unpack(b"\x89layout 1\n" + zlib.compress(form.encode()))).notes
    assert "automatic double" in str(note.text)


@pytest.mark.parametrize(
    "data",
    [b" 1) 31: 8/5 6/5\nwords\n", b"(;GM[6]MI[length:3][game:0];W[31hefe];CV[2])(;GM[6]MI[length:5][game:0])"],
    ids=["text", "saved"],
)
def test_what_is_packed_has_no_english_and_is_worded_for_its_reader(data):
    packed = packing.pack(layout_of(data))
    file = check(packing.unpack(packed))
    shown = [*file.called.both, *(each for note in file.notes for each in (note.place, note.text))]
    assert (len(file.notes), file.names.both) == (3, ("Left", "Right"))
    assert not any(latin_words(PSEUDO.word(each)) for each in shown)
    assert not any(str(each).encode() in zlib.decompress(packed.partition(b"\n")[2]) for each in shown)


@pytest.mark.parametrize("oddity", Oddity)
def test_every_stored_remark_has_words(oddity):
    assert not latin_words(PSEUDO.word(Remark(1, oddity).text))


@pytest.mark.parametrize("suffix", [*SAVED, "gam"])
def test_any_damage_gives_a_safe_match_or_a_clear_refusal(suffix):
    content, wrap = {
        "xg": lambda: (zlib.decompress(sample("xg")[8232:])[: 12 * 2560], xg_file),
        "bgf": lambda: (gzip.decompress(sample("bgf").partition(b"\n")[2]), bgf_file),
        "sgf": lambda: (b"\n".join(line.split(b"A[0")[0][:130] for line in sample("sgf").splitlines()[1:]), _rooted),
        "gam": lambda: (sample("gam"), bytes),
    }[suffix]()
    rng = random.Random(suffix)
    for _ in range(200):
        data = bytearray(content)
        for _ in range(rng.choice([1, 2, 8])):
            at = rng.randrange(len(data))
            at = at - at % 2560 + at % 110 if suffix == "xg" else at  # The rest of a record is analysis.
            data[at] = rng.choice([rng.randrange(256), rng.choice(content), 0, 1, 255])
        try:
            file = read_match(wrap(bytes(data)))
        except UnreadableMatch as refusal:
            assert str(refusal)[0].islower()
        else:
            assert_safe_to_evaluate(file.transcript)
            assert all(name and name.isprintable() for name in file.names.both)


def _rooted(nodes):
    return b"(;FF[4]GM[6]MI[length:3]" + nodes + b")"
