"""`python -m navalsim`."""

from navalsim.cli.main import main

if __name__ == "__main__":
    main()
