"""The records that all systems share: files, snapshots, questions, answers and events."""
