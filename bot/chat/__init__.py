"""Everything that speaks to Discord: commands, buttons, messages and the publisher."""
