"""What a user has made, how it is kept from harm, and the form in which a browser tab stores it."""
