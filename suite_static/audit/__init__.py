"""`suite-static audit`: what a package can do, and what of that is surprising."""
