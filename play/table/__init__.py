"""The live table: its rules, its opponents and its socket."""
