"""A module for each verb: arguments in, one call, print. Only these print or exit."""
