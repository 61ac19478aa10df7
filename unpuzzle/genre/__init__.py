"""What turns layers and rules into a kind, with every verb."""
