"""Loading and calling student code, in another process or in this one."""
