"""Reports of studies, for the terminal and as pages."""
