"""A base for families of immutable values, such as requests and views."""

from dataclasses import dataclass, field, replace
from typing import Any, Self, dataclass_transform


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Frozen:
    """Every subclass is a frozen dataclass, so none can forget the decorator and lose its fields."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        dataclass(frozen=True)(cls)

    def changed(self, **values: Any) -> Self:
        return replace(self, **values)  # type: ignore[type-var]
