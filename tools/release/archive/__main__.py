"""Serves an archive's calls over standard input and output, one line of JSON each way."""

import json
import sys
import traceback

from archive_entry import call

for line in sys.stdin.buffer:
    try:
        reply = [call(*json.loads(line)), None]
    except Exception as error:  # noqa: BLE001 - the caller reports it, and may call again
        reply = ["", "".join(traceback.format_exception_only(error)).strip()]
    print(json.dumps(reply), flush=True)
