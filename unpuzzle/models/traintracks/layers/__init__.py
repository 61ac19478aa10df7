"""Train Tracks on a `Board`: what its pictures, and the hints of its model, are made of."""
