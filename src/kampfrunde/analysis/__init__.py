"""How dangerous a fight is: exact odds, simulation and balancing."""
