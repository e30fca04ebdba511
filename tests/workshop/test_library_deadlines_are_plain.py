from everylastcity.workshop.built_in_scenarios import built_in_scenarios


def test_no_objective_leaves_it_open_whether_its_last_turn_counts():
    names = [o.name for each in built_in_scenarios().values() for o in each.scenario.objectives]
    assert [name for name in names if "until turn" in name] == []
