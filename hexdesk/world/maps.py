"""What a campaign knows of each of its maps without reading the map itself."""

from typing import Annotated

from pydantic import StringConstraints

from hexdesk.base.limits import MAX_NAME
from hexdesk.base.model import Model

Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_NAME)]


class MapEntry(Model):
    name: Name = ""  # without one, the first map goes by its title
