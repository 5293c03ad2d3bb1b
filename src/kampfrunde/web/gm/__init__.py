"""The GM's fight screen: its regions, dialogs, log and commands."""
