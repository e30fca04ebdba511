"""The AI before it had Ranks, kept as a yardstick for the farm. Do not improve it.

It shares no code with the rest of `staff`, so that no change there can move it.
"""
