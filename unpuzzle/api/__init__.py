"""The calls behind every command. They reach a puzzle only through its `Kind`."""
