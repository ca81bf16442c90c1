"""Everything that speaks to Discord. Imports run from commands to jobs to messages to transport."""
