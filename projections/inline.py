"""What the self-contained pages share."""

from base64 import b64encode
from hashlib import sha256


def allowed(source: str) -> str:
    """The hash source with which a content security policy allows one inline script or style."""
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
