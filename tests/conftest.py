import os
from pathlib import Path

# Commands that tests start must find this checkout, whichever folder they run in.
os.environ["PYTHONPATH"] = str(Path(__file__).parents[1])
