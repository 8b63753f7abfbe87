"""The referee: rulings, the rule page, the pile and the initial meld, all under the rules in force."""

from .asking import Reply, ask
from .ruling import Ruling, rulings

__all__ = ["Reply", "Ruling", "ask", "rulings"]
