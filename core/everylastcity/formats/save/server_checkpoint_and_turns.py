"""A game split into a checkpoint and one record per turn, as a server's database stores it.

A turn reads the checkpoint and the last record, and writes a new checkpoint and one more record.
The server wrote these itself, so the limits on players' files do not apply to them.
"""

import gzip
import json
from collections.abc import Iterable, Sequence

from everylastcity.formats.save import save_file
from everylastcity.formats.save.restore_seats import saved_seats
from everylastcity.kernel.canonical_json import encode
from everylastcity.kernel.dataclass_serialization import from_plain, to_plain
from everylastcity.session.replay.past_positions import PastPositions
from everylastcity.session.replay.viewer import Replay
from everylastcity.session.session import Session
from everylastcity.session.turn_history import KEYFRAME_EVERY, TurnRecord

#: The fastest gzip level, since a turn waits for the compression.
_LEVEL = 1


def checkpoint_of(session: Session) -> bytes:
    """Return a game's save without its history, gzipped."""
    fields = save_file.fields_of(session, session.company, saved_seats(session))
    return gzip.compress(encode(fields), _LEVEL, mtime=0)


def encode_record(record: TurnRecord) -> bytes:
    """Return one history record, gzipped. Record N follows turn N, and record 0 is the opening."""
    return gzip.compress(encode(to_plain(record)), _LEVEL, mtime=0)


def load_checkpoint(checkpoint: bytes, last_record: bytes) -> Session:
    """Return the game, with only the last record as its history. Raises `SaveError`."""
    fields = json.loads(gzip.decompress(checkpoint)) | {"history": []}
    return save_file.session_from(save_file.parse_fields(fields, [_decode_record(last_record)]))


def records_to_recall(turn: int) -> range:
    """Return the numbers of the records that `replay_of` needs. The last may not exist yet."""
    return range(turn - turn % KEYFRAME_EVERY, turn + 2)


def replay_of(session: Session, first: int, records: Sequence[bytes]) -> Replay:
    """Return a replay of the turns in `records`, which start at record number `first`."""
    history = [_decode_record(record) for record in records]
    return Replay(session, PastPositions(history, session.upgrades, first))


def whole_save(checkpoint: bytes, records: Iterable[bytes]) -> bytes:
    """Return a gzipped save, built from a checkpoint and all its game's records in order."""
    fields = json.loads(gzip.decompress(checkpoint))
    return save_file.write_save(fields, map(gzip.decompress, records), compress=True)


def _decode_record(data: bytes) -> TurnRecord:
    return from_plain(TurnRecord, json.loads(gzip.decompress(data)))
