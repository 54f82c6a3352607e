"""The distances that all parts of a formula are judged by, in ems."""

AXIS = 0.25  # above the baseline: fraction bars lie on it, and large symbols centre on it
HEIGHT, DEPTH = 0.7, 0.15  # of the ink of a typical symbol
SMALLER = 0.9  # each level of scripts is smaller than this

HAIR = 0.05  # what should coincide differs by less, after rounding
NUDGE = 0.1  # kerning and side bearings move a glyph by less
TIGHT = 0.14  # less than a thin space
SPACE = 0.21  # more than a thin space
SLANT = 0.3  # the room left after a slanted letter, which is no space
THICK_SPACE = 1.5 * SPACE  # more than the space around a relation
QUAD = 0.85  # more than any space that LaTeX puts in by itself
