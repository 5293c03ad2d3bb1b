"""What every game system shares: dice, hosts, steps, questions, events and geometry."""
