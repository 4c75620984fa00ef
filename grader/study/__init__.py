"""What a student needs around the checks: their folder, hints, backups and the watch loop."""
