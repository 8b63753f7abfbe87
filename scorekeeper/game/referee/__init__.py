"""The referee: rulings, the rule page, the pile and the initial meld, all under the rules in force."""

from .ruling import Ruling, rulings
from .searching import search

__all__ = ["Ruling", "rulings", "search"]
