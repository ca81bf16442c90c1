"""The real bot against a stand-in for Discord, for tests and benchmarks alike."""
