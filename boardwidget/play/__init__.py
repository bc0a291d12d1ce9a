"""The live table: seats, turns and the programs that sit at it."""
