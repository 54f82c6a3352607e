"""How well formulas are rebuilt: a round trip through TeX, and a check by KaTeX."""
