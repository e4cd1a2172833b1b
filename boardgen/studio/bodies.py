"""What every request's body has in common."""

from pydantic import BaseModel, ConfigDict


class Body(BaseModel):
    """A request's body, or a part of one."""

    model_config = ConfigDict(extra="forbid", frozen=True)
