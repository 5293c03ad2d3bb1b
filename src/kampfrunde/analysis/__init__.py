"""How dangerous a fight is: simulation and balancing, from the rules that run the table."""
