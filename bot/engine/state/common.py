"""What several kinds of entity share."""

from typing import Annotated

from pydantic import Field

from rules.text.cleaning import LONGEST_NAME

WAITING = "waiting"  # the state of an attack, a call or a note that somebody has yet to answer
DYING = "dying"  # the state of a character who is dying, and has not retired
LONGEST_SIDE = 4000  # of a page: what the table may learn, or the secret

Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]
