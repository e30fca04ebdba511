"""Integer helpers. The core has no floats, so every platform computes the same game."""


def ceil_div(numerator: int, denominator: int) -> int:
    """Divide, rounding up."""
    return -(-numerator // denominator)


def clamp(value: int, lowest: int, highest: int) -> int:
    """Return `value` limited to the range from `lowest` to `highest` inclusive."""
    return max(lowest, min(highest, value))


def round_div(numerator: int, denominator: int) -> int:
    """Divide, rounding to the nearest integer and halves up."""
    return (2 * numerator + denominator) // (2 * denominator)


#: `log2` and `exp2` count in steps of 1 over this.
LOG_UNIT = 1000


def log2(value: int) -> int:
    """Return the base 2 logarithm of a positive value, in thousandths, to within 8."""
    whole = value.bit_length() - 1
    part = (value * LOG_UNIT >> whole) - LOG_UNIT
    return whole * LOG_UNIT + part + _bend(part)


def exp2(thousandths: int) -> int:
    """Return 2 to a power that is given in thousandths and is not negative, to within 1%."""
    whole, part = divmod(thousandths, LOG_UNIT)
    return ((LOG_UNIT + part - _bend(part)) << whole) // LOG_UNIT


def _bend(part: int) -> int:
    """Return how far either curve is from a straight line, between two powers of 2."""
    return 345 * part * (LOG_UNIT - part) // (LOG_UNIT * LOG_UNIT)
