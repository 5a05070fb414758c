"""The files that the program keeps: workspaces, their indexes, the config file and the record of exports."""
