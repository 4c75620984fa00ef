"""What runs beside student code: live arguments in, plain observations out, no expectations."""
