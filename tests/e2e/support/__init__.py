"""Real servers on loopback and builders of objects, for the end-to-end suite and the benchmark. No pytest here."""
