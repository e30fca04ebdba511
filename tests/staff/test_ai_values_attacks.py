"""The AI's value for an attack follows the rules that the engine plays."""

from run_ai_in_test_scene import report_on

from ascii_scenes import NO_LUCK_OR_SUPPLY, rules_with
from everylastcity.kernel.dataclass_serialization import to_plain

ROCKETS = to_plain(NO_LUCK_OR_SUPPLY.units["rocket_artillery"])
NO_BARRAGE = rules_with(
    NO_LUCK_OR_SUPPLY, units={"rocket_artillery": ROCKETS | {"abilities": ["combat", "support"]}}
)


def gain(defenders, rules):
    (attack,) = report_on(f"(R) K S {defenders} . (b)", rules=rules).engagements
    return attack.gain


def test_a_barrage_is_worth_more_only_against_a_stack():
    assert gain("ii", NO_LUCK_OR_SUPPLY) > gain("ii", NO_BARRAGE)
    assert gain("i", NO_LUCK_OR_SUPPLY) == gain("i", NO_BARRAGE)
