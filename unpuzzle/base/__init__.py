"""What every layer needs: errors, English, and safe writing of files."""
