"""Ends a process that loads a stored game while the file `$DEATH_FILE` exists."""

import os
from pathlib import Path

from everylastcity.formats.save import server_checkpoint_and_turns

load = server_checkpoint_and_turns.load_checkpoint


def load_or_die(*arguments):
    if Path(os.environ["DEATH_FILE"]).exists():
        os._exit(1)
    return load(*arguments)


server_checkpoint_and_turns.load_checkpoint = load_or_die
