"""What the page that plays and sets any genre asks of it."""
