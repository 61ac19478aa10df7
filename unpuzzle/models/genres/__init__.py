"""The built-in genres. Each file chooses its layers and states its rules, as a plug-in would."""
