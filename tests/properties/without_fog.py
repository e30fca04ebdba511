"""Lifts the fog from a game, so that what a seat imagines can be compared with the truth."""

from dataclasses import replace

from everylastcity.engine.true_board import TrueBoard


def lift_fog(game):
    """Let every seat of a Game see everything in detail, and discard the pending orders."""
    for side in game.state.seats:
        side.forces.handicap = replace(side.forces.handicap, full_vision=True)
    TrueBoard(game.rules, game.world, game.state).observers.update_all_sight()
    for seat in range(len(game.state.seats)):
        game.clear_pending_orders(seat)
    return game


def see_everything(scene):
    """Lift the fog from a Scene, and return it."""
    lift_fog(scene.game)
    return scene
