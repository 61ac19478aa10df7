"""What Python's operators make of variables. An expression does nothing until a model takes it."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NoReturn, TypeAlias, Union

from unpuzzle.base.errors import UsageError
from unpuzzle.base.phrases import shortened
from unpuzzle.modelling.numbers import Integer

Number: TypeAlias = Union["Expression", int]
Truth: TypeAlias = Union["Condition", bool]
#: Gives the value of a variable.
Look: TypeAlias = "Callable[[BoolVar | IntVar], int]"

RELATIONS: dict[str, Callable[[int, int], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


class Expression:
    """A whole number that depends on variables."""

    __slots__ = ()
    __array_priority__ = 1  # So that numpy's integers leave the arithmetic to this class.

    def value(self, look: Look) -> int:
        raise NotImplementedError

    def __add__(self, other: Number) -> "Expression":
        return Total([self, as_number(other)], 2)

    def __radd__(self, other: Number) -> "Expression":
        return Total([as_number(other), self], 2)

    def __sub__(self, other: Number) -> "Expression":
        return self + -as_number(other)

    def __rsub__(self, other: Number) -> "Expression":
        return as_number(other) + -self

    def __neg__(self) -> "Expression":
        return Product(-1, self)

    def __mul__(self, other: Number) -> "Expression":
        return Product(as_number(other), self)

    __rmul__ = __mul__

    def __abs__(self) -> "Expression":
        return Magnitude(self)

    def __eq__(self, other: Number) -> "Condition":  # type: ignore[override]
        return Comparison(self, "==", as_number(other))

    def __ne__(self, other: Number) -> "Condition":  # type: ignore[override]
        return Comparison(self, "!=", as_number(other))

    def __lt__(self, other: Number) -> "Condition":
        return Comparison(self, "<", as_number(other))

    def __le__(self, other: Number) -> "Condition":
        return Comparison(self, "<=", as_number(other))

    def __gt__(self, other: Number) -> "Condition":
        return Comparison(self, ">", as_number(other))

    def __ge__(self, other: Number) -> "Condition":
        return Comparison(self, ">=", as_number(other))

    __hash__ = object.__hash__

    def __bool__(self) -> NoReturn:
        raise UsageError(
            "a variable has no value until the model is solved, so `if`, `and`, `or`, `not`, `in`, "
            "`min`, `max` and `a < b < c` cannot take it; write & | ~ with brackets round each "
            "comparison, a.implies(b), any_of, all_of, model.minimum or model.maximum"
        )

    def __index__(self) -> NoReturn:
        raise UsageError(
            "a variable is not a plain number; use model.element(items, index) to look an item up "
            "by it, and result.value(variable) once the model is solved"
        )

    def _not_logical(self, *_: Any) -> Any:
        raise UsageError(
            "& | ^ and ~ take conditions, not integers; "
            "put brackets round each comparison, as in (x == 1) | (y == 2)"
        )

    def _not_linear(self, *_: Any) -> Any:
        raise UsageError("a model has no / // % or **; multiply instead, as in x == 3 * q + r")

    def __rshift__(self, _: Any) -> NoReturn:
        raise UsageError("write a.implies(b), in place of a >> b")

    __and__ = __rand__ = __or__ = __ror__ = __xor__ = __rxor__ = __invert__ = _not_logical
    __truediv__ = __rtruediv__ = __floordiv__ = __rfloordiv__ = _not_linear
    __mod__ = __rmod__ = __pow__ = __rpow__ = _not_linear


class Condition(Expression):
    """Something that is true or false. As a number it is 1 or 0."""

    __slots__ = ()

    def __invert__(self) -> "Condition":
        raise NotImplementedError

    def __and__(self, other: Truth) -> "Condition":
        return AllOf((*self.conjuncts(), as_condition(other)))

    def __or__(self, other: Truth) -> "Condition":
        return AnyOf((*self.disjuncts(), as_condition(other)))

    def __xor__(self, other: Truth) -> "Condition":
        return Comparison(self, "!=", as_condition(other))

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def implies(self, result: Truth) -> "Condition":
        return ~self | result

    def conjuncts(self) -> Sequence["Condition"]:
        return (self,)

    def disjuncts(self) -> Sequence["Condition"]:
        return (self,)


class BoolVar(Condition):
    """A Boolean variable, or its negation."""

    __slots__ = ("literal", "owner")

    def __init__(self, literal: int, owner: int) -> None:
        self.literal = literal
        #: Tells the model that made it from all others.
        self.owner = owner

    def value(self, look: Look) -> bool:
        return bool(look(self))

    def __invert__(self) -> "BoolVar":
        return BoolVar(-self.literal, self.owner)

    def __repr__(self) -> str:
        return f"<{'not ' * (self.literal < 0)}Boolean variable {abs(self.literal)}>"


class IntVar(Expression):
    __slots__ = ("integer", "owner")

    def __init__(self, integer: Integer, owner: int) -> None:
        self.integer = integer
        self.owner = owner

    def value(self, look: Look) -> int:
        return look(self)

    def __eq__(self, other: Number) -> Condition:  # type: ignore[override]
        integer = self.integer
        if type(other) is int and integer.low <= other <= integer.high and not integer.is_binary:
            return BoolVar(integer.literals[other - integer.low], self.owner)
        return super().__eq__(other)

    def __ne__(self, other: Number) -> Condition:  # type: ignore[override]
        return ~(self == other)

    __hash__ = object.__hash__

    def __repr__(self) -> str:
        return f"<integer variable from {self.integer.low} to {self.integer.high}>"


class Total(Expression):
    """The sum of the first `length` parts.

    A longer total may go on in the same list, which keeps `sum` of many terms linear in time.
    """

    __slots__ = ("_length", "_parts")

    def __init__(self, parts: list[Number], length: int) -> None:
        self._parts, self._length = parts, length

    @property
    def parts(self) -> list[Number]:
        return self._parts[: self._length]

    def __add__(self, other: Number) -> Expression:
        parts = self._parts if len(self._parts) == self._length else self.parts
        parts.append(other if isinstance(other, Expression) else as_number(other))
        return Total(parts, self._length + 1)

    def __radd__(self, other: Number) -> Expression:
        return self + other

    def value(self, look: Look) -> int:
        return sum(value_of(part, look) for part in self.parts)


class Product(Expression):
    __slots__ = ("factor", "other")

    def __init__(self, factor: Number, other: Expression) -> None:
        self.factor, self.other = factor, other

    def value(self, look: Look) -> int:
        return value_of(self.factor, look) * self.other.value(look)


class Magnitude(Expression):
    __slots__ = ("signed",)

    def __init__(self, signed: Expression) -> None:
        self.signed = signed

    def value(self, look: Look) -> int:
        return abs(self.signed.value(look))


class Comparison(Condition):
    __slots__ = ("left", "relation", "right")

    def __init__(self, left: Expression, relation: str, right: Number) -> None:
        self.left, self.relation, self.right = left, relation, right

    def value(self, look: Look) -> bool:
        return RELATIONS[self.relation](self.left.value(look), value_of(self.right, look))

    def __invert__(self) -> Condition:
        return Comparison(self.left, _OPPOSITES[self.relation], self.right)


class AnyOf(Condition):
    __slots__ = ("parts",)

    def __init__(self, parts: Sequence[Condition]) -> None:
        self.parts = parts

    def value(self, look: Look) -> bool:
        return any(part.value(look) for part in self.parts)

    def __invert__(self) -> Condition:
        return AllOf([~part for part in self.parts])

    def disjuncts(self) -> Sequence[Condition]:
        return self.parts


class AllOf(Condition):
    __slots__ = ("parts",)

    def __init__(self, parts: Sequence[Condition]) -> None:
        self.parts = parts

    def value(self, look: Look) -> bool:
        return all(part.value(look) for part in self.parts)

    def __invert__(self) -> Condition:
        return AnyOf([~part for part in self.parts])

    def conjuncts(self) -> Sequence[Condition]:
        return self.parts


TRUE, FALSE = AllOf(()), AnyOf(())


def any_of(conditions: Iterable[Truth]) -> Condition:
    return AnyOf(list(map(as_condition, several(conditions))))


def all_of(conditions: Iterable[Truth]) -> Condition:
    return AllOf(list(map(as_condition, several(conditions))))


def value_of(number: Number, look: Look) -> int:
    return number.value(look) if isinstance(number, Expression) else number


def several(items: Any) -> Iterable[Any]:
    """A family of variables stands for its variables, not for their keys."""
    if type(items) is list or type(items) is tuple:
        return items
    if isinstance(items, Mapping):
        return items.values()
    try:
        return iter(items)  # type: ignore[no-any-return]
    except TypeError:
        raise UsageError(f"a list of variables is needed, unlike {_shown(items)}") from None


def as_number(value: Any) -> Number:
    if isinstance(value, Expression) or type(value) is int:
        return value
    try:
        return operator.index(value)
    except TypeError:
        advice = "; sum(variables.values()) adds up a family" * isinstance(value, dict)
        cause = f"a model takes variables and whole numbers, unlike {_shown(value)}"
        raise UsageError(cause + advice) from None


def as_condition(value: Any) -> Condition:
    """Where only a condition can be meant, `-x` is "not x", as it is in DIMACS."""
    if isinstance(value, Condition):
        return value
    if isinstance(value, bool):
        return TRUE if value else FALSE
    if isinstance(value, Product) and type(value.factor) is int and abs(value.factor) == 1:
        return as_condition(value.other) if value.factor == 1 else ~as_condition(value.other)
    if isinstance(value, Expression):
        raise UsageError("a number is no condition; compare it with another, as in x >= 1")
    advice = "; put brackets round each comparison" * isinstance(value, int)
    raise UsageError(f"{_shown(value)} is neither a variable nor a condition on variables{advice}")


def _shown(value: object) -> str:
    return shortened(repr(value), 40)
