"""Serves an archive's calls over standard input and output, one line of JSON each way."""

import json
import signal
import sys
import traceback

from archive_entry import call

# The caller handles Ctrl+C, and stops this process by closing its input.
signal.signal(signal.SIGINT, signal.SIG_IGN)
for line in sys.stdin.buffer:
    try:
        reply = [call(*json.loads(line)), None]
    except Exception as error:  # noqa: BLE001 - the caller reports it, and may call again
        reply = ["", "".join(traceback.format_exception_only(error)).strip()]
    print(json.dumps(reply), flush=True)
