"""Gives a bot or an Advisor the View of a test scene, and checks data against the public types."""

from functools import cache
from types import NoneType
from typing import Literal, get_args, get_origin, get_type_hints, is_typeddict

from everylastcity import Advisor, types
from everylastcity.kernel.dataclass_serialization import is_union, reader, to_plain
from everylastcity.protocol.orders import Order

_hints = cache(get_type_hints)


def advisor_of(game):
    return Advisor(to_plain(game.view()))


def play_bot(game, plan, turns=1):
    """Have a bot play Red in a scene. Every order must be accepted."""
    for _ in range(turns):
        for order in plan(to_plain(game.view()), None)[0]:
            game.order(reader(Order)(order))
        game.turn()
    return game


def misfit(data, shape, place="data"):
    """Return the first place where data does not have a type, or None.

    No field may be missing, except the `way` of a Move that has none.
    """
    origin, arguments = get_origin(shape), get_args(shape)
    if is_typeddict(shape):
        fields = _hints(shape)
        if shape is types.Move and type(data) is dict:
            data = {"way": []} | data
        if type(data) is not dict or data.keys() != fields.keys():
            return place
        parts = [(data[name], fields[name], f"{place}.{name}") for name in fields]
    elif is_union(shape):
        return place if all(misfit(data, member) for member in arguments) else None
    elif origin is Literal:
        return None if data in arguments else place
    elif type(data) is not (origin or shape or NoneType):
        return place
    elif origin is dict:
        parts = [(key, arguments[0], place) for key in data]
        parts += [(entry, arguments[1], f"{place}.{key}") for key, entry in data.items()]
    else:
        parts = [(entry, arguments[0], f"{place}[]") for entry in data] if origin else []
    return next(filter(None, (misfit(*part) for part in parts)), None)
