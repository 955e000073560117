"""What is forced, what is true, and which worlds there are."""
