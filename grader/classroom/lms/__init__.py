"""Canvas and Moodle: the instructor's grade sheets, and what is uploaded to them."""
