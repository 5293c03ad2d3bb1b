"""The players' phones and the shared screen, and the GM's invitations to them."""
