from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from everylastcity.kernel.rng import Pcg32, SplitMix64, StreamFamily, stream

seeds = st.integers(0, 2**64 - 1)


def draws(generator, count=4):
    return [generator.next() for _ in range(count)]


class ScriptedRng(Pcg32):
    def __init__(self, *words):
        self.words = list(words)

    def next(self):
        return self.words.pop(0)


def test_pcg32_gives_the_published_output_for_seed_42_and_sequence_54():
    published = [0xA15C02B7, 0x7B47F409, 0xBA1D3330, 0x83D2F293, 0xBFA4784B, 0xCBED606E]
    assert draws(Pcg32(42, 54), 6) == published


def test_splitmix64_gives_the_published_output():
    assert draws(SplitMix64(0), 3) == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]
    assert draws(SplitMix64(1234567), 5) == [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
        4593380528125082431,
        16408922859458223821,
    ]


def test_a_draw_that_would_favour_small_numbers_is_thrown_away():
    assert 2**32 % 10 == 6
    assert ScriptedRng(5, 0, 17).below(10) == 7
    assert ScriptedRng(6).below(10) == 6


@pytest.mark.parametrize("bound", [-1, 0, 2**32])
def test_an_impossible_bound_is_refused(bound):
    with pytest.raises(ValueError, match="cannot draw"):
        Pcg32(1, 1).below(bound)


def test_between_and_choice_reach_both_ends():
    generator = stream(1, "ends")
    assert {generator.between(-2, 2) for _ in range(200)} == {-2, -1, 0, 1, 2}
    assert {generator.choice("abc") for _ in range(200)} == set("abc")


@given(st.lists(st.integers(0, 9), min_size=1).filter(any))
def test_each_index_gets_as_many_draws_as_its_weight(weights):
    total = sum(weights)
    picked = Counter(ScriptedRng(total + draw).weighted(weights) for draw in range(total))
    assert [picked[index] for index in range(len(weights))] == weights


def test_every_order_of_a_shuffle_comes_from_exactly_one_sequence_of_draws():
    items = [1, 2, 3]
    orders = [ScriptedRng(6 + a, 6 + b).shuffled(items) for a in range(3) for b in range(2)]
    assert len({tuple(order) for order in orders}) == 6
    assert all(sorted(order) == [1, 2, 3] for order in orders)
    assert items == [1, 2, 3]


@given(seeds)
def test_a_stream_depends_on_its_seed_and_name_and_on_nothing_else(seed):
    names = [(), ("map",), ("clash",), ("clash", 1, 23), ("clash", 12, 3), ("clash", 123)]
    firsts = [tuple(draws(stream(seed, *name))) for name in names]
    assert len(set(firsts)) == len(names)
    assert firsts == [tuple(draws(stream(seed, *name))) for name in names]
    assert draws(stream(seed ^ 1, "map")) != draws(stream(seed, "map"))


@given(seeds, st.lists(st.integers() | st.text(), min_size=1))
def test_a_family_gives_the_same_streams_as_their_whole_names(seed, name):
    assert draws(StreamFamily(seed, *name[:-1]).stream(name[-1])) == draws(stream(seed, *name))
