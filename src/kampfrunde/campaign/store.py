"""Where the manual of 0.1.0 has its example find `Campaign`. Nothing here uses this module."""

from kampfrunde.campaign.campaign import Campaign

__all__ = ["Campaign"]
