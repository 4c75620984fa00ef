"""What the marking schemes of several exercises share."""
