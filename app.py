"""`python app.py` serves, and `flask run` finds `create_app` here."""

from scorekeeper.cli import main
from scorekeeper.web.app import create_app

__all__ = ["create_app"]

if __name__ == "__main__":
    main()
