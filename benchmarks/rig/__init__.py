"""Real servers on loopback and players for them, shared by the load and fault runs and by the tests."""
