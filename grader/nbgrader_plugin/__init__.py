"""The classes that nbgrader_config.py names. They leave all other notebooks to nbgrader."""
