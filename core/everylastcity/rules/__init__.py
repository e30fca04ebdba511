"""The game's formulas, as functions of plain values."""
