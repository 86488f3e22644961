"""What must hold of every initiative system, checked on seeded random play."""

from fracas.conformance.checks import Failure, check_system, option_settings

__all__ = ["Failure", "check_system", "option_settings"]
