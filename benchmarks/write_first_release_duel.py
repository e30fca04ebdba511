"""Prints a duel's save and its AI's next orders as JSON. It runs on the code of release 0.1.0.

Its argument is the number of turns to play.
"""

import json
import sys

from everylastcity.kernel.schema import to_plain
from everylastcity.session.saves import save
from everylastcity.staff.officer import plan
from serving import local_game

if __name__ == "__main__":
    duel = local_game(int(sys.argv[1]), ("human", "human"), last_turn=100)
    orders = [[*map(to_plain, plan(duel.view(seat), None)[0])] for seat in (0, 1)]
    print(json.dumps({"save": save(duel).decode(), "orders": orders}))
