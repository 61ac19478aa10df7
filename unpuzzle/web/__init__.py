"""The web app: a JSON API over the calls in `api/`, and the pages that use it."""
