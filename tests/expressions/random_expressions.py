"""Random expressions, each written twice: as a user would, and for the oracle in oracle.js."""

import json
from typing import NamedTuple

COLUMNS = {
    "a": ("number", [2.5, -2.5, 1.005, 0, 1e21, 0.49999999999999994, None, 123456.789, 1.5e-7, -0.001]),
    "b": ("number", [3, -7, 0, 1, 2, None, 4, -1, 10, 2]),
    "s": ("text", ["Red-Oak-12", "a.b.a", " pad\t", "Straße", "東京", "a😀b", "", None, "$& 0x1F", "ΟΔΟΣ"]),
    "d": ("text", ["3", "03", "-2.5", "1e3", " 7 ", "0", None, "0x10", ".5", "10"]),
    "f": ("boolean", [True, False, None, True, False, True, False, True, True, False]),
    "day": (
        "date",
        [
            *("2026-01-01", "2024-02-29", "1969-12-31", "2000-12-31", None),
            *("1900-03-01", "2026-10-05", "2026-01-01", "2038-07-04", "1999-01-31"),
        ],
    ),
}
TEXTS = ["", "a", "-", ".", "Oak", "0", "12", "é", "😀", "$&", "$$", "[$`|$']", "2026-03", " ", "it's"]
NUMBERS = ["0", "1", "2", "3", "7", "0.5", "2.5", "0.1", "1e3", ".25", "100", "0x10"]
STRENGTHS = {"??": 2, "||": 3, "&&": 4, "+": 7, "-": 7, "*": 8, "/": 8, "%": 8, "**": 9}
STRENGTHS |= dict.fromkeys(["==", "!=", "===", "!=="], 5) | dict.fromkeys(["<", "<=", ">", ">="], 6)
GETTERS = ["Time", "FullYear", "Month", "Date", "Day", "Hours", "Minutes", "UTCMonth", "UTCDay"]


class Written(NamedTuple):
    text: str
    oracle: str
    strength: int = 11

    def at(self, strength):
        return self.text if self.strength >= strength else f"({self.text})"


def atom(text):
    return Written(text, text, 10 if text[0] in ".0123456789-" else 11)


def infix(left, operator, right):
    strength = STRENGTHS[operator]
    sides = {"??": (5, 5), "**": (11, 9)}.get(operator, (strength, strength + 1))
    text = f"{left.at(sides[0])} {operator} {right.at(sides[1])}"
    if strength <= 5:
        return Written(text, f"({left.oracle} {operator} {right.oracle})", strength)
    kind = "order" if strength == 6 else "strict"
    return Written(text, f"{kind}((x, y) => x {operator} y, {left.oracle}, {right.oracle})", strength)


def prefix(operator, operand):
    oracle = f"(!{operand.oracle})" if operator == "!" else f"strict(x => {operator}x, {operand.oracle})"
    return Written(f"{operator} {operand.at(10)}", oracle, 10)


def call(name, *arguments):
    text = f"{name}({', '.join(each.text for each in arguments)})"
    return Written(text, f"strict((...x) => {name}(...x), {', '.join(each.oracle for each in arguments)})")


def method(owner, name, *arguments):
    text = f"{owner.at(11)}.{name}({', '.join(each.text for each in arguments)})"
    operands = ", ".join(each.oracle for each in (owner, *arguments))
    return Written(text, f"strict((x, ...y) => x.{name}(...y), {operands})")


def choice(test, then, otherwise):
    text = f"{test.at(2)} ? {then.text} : {otherwise.text}"
    return Written(text, f"({test.oracle} ? {then.oracle} : {otherwise.oracle})", 1)


def length(owner):
    return Written(f"{owner.at(11)}.length", f"strict(x => x.length, {owner.oracle})")


def index(owner, position):
    oracle = f"strict((x, y) => x[y], {owner.oracle}, {position.oracle})"
    return Written(f"{owner.at(11)}[{position.text}]", oracle)


class Writer:
    def __init__(self, random):
        self.random = random
        self.pick = random.choice

    def expression(self):
        depth = self.random.randint(1, 4)
        if self.random.random() < 0.1:
            # Their last digit may differ, so nothing is built on them.
            name = self.pick(["exp", "log", "log10", "log2", "pow", "**"])
            if name == "**":
                return infix(self.number(depth), name, self.small())
            return call(f"Math.{name}", self.number(depth), *([self.small()] if name == "pow" else []))
        return self.anything(depth)

    def anything(self, depth):
        if depth > 0 and self.random.random() < 0.3:
            return self.branching(self.anything, depth)
        return self.pick([self.number, self.text, self.boolean])(depth)

    def branching(self, kind, depth):
        if self.random.random() < 0.4:
            return choice(
                self.anything(depth - 1), kind(depth - 1), self.pick([kind(depth - 1), atom("null")])
            )
        return infix(kind(depth - 1), self.pick(["&&", "||", "??"]), kind(depth - 1))

    def small(self):
        return atom(self.pick(["b", "b", "0", "1", "2", "5", "-1", "-3", "1.5"]))

    def some_small(self, least, most):
        return [self.small() for _ in range(self.random.randint(least, most))]

    def numeric(self, depth):
        return self.pick([self.number, self.number, self.number, self.boolean, lambda _: atom("d")])(depth)

    def number(self, depth):
        if depth <= 0:
            return atom(self.pick(["a", "b", self.pick(NUMBERS)]))
        depth -= 1
        rounding = ["floor", "ceil", "round", "trunc", "abs", "sign", "sqrt"]
        return self.pick(
            [
                lambda: infix(self.numeric(depth), self.pick("-*/%"), self.numeric(depth)),
                lambda: infix(self.number(depth), self.pick("+-*/%"), self.number(depth)),
                lambda: infix(self.number(depth), "+", self.boolean(depth)),
                lambda: prefix(self.pick("+-"), self.numeric(depth)),
                lambda: call(f"Math.{self.pick(rounding)}", self.numeric(depth)),
                lambda: call(self.pick(["Math.min", "Math.max"]), self.numeric(depth), self.number(depth)),
                lambda: call(self.pick(["Number", "parseInt", "parseFloat"]), self.anything(depth)),
                lambda: call("parseInt", self.text(depth), atom(self.pick(["2", "10", "16", "36", "b"]))),
                lambda: length(self.pick([self.text, self.array])(depth)),
                lambda: method(self.text(depth), "indexOf", self.text(0), *self.some_small(0, 1)),
                lambda: method(self.date(), f"get{self.pick(GETTERS)}"),
                lambda: infix(self.date(), "-", self.date()),
                lambda: self.branching(self.number, depth + 1),
            ]
        )()

    def date(self):
        spelled = ["day", "day", "'2026-03-01T10:30:00'", "'2026-03-01T23:30+05:30'", "'2026-03'", "'soon'"]
        return self.pick(
            [
                call("new Date", atom(self.pick(spelled))),
                call("new Date", infix(atom("b"), "*", atom("98765432101.5"))),
                call("new Date", atom("2024"), *self.some_small(1, 4)),
            ]
        )

    def text(self, depth):
        if depth <= 0:
            return atom(self.pick(["s", "s", "d", "day", json.dumps(self.pick(TEXTS), ensure_ascii=False)]))
        depth -= 1
        owner = self.text(depth)
        return self.pick(
            [
                lambda: infix(owner, "+", self.anything(depth)),
                lambda: infix(self.anything(depth), "+", owner),
                lambda: method(owner, self.pick(["trim", "toUpperCase", "toLowerCase", "toString"])),
                lambda: method(owner, self.pick(["slice", "substring"]), *self.some_small(0, 2)),
                lambda: method(owner, self.pick(["charAt", "at"]), self.small()),
                lambda: method(owner, self.pick(["replace", "replaceAll"]), self.text(0), self.text(0)),
                lambda: method(owner, self.pick(["padStart", "padEnd"]), self.small(), self.text(0)),
                lambda: method(self.number(depth), "toFixed", atom(self.pick(["0", "1", "2", "20"]))),
                lambda: call("String", self.anything(depth)),
                lambda: method(self.array(depth), "join", self.text(0)),
                lambda: index(self.pick([owner, self.array(depth)]), self.small()),
                lambda: method(self.array(depth), "at", self.small()),
                lambda: method(self.date(), "toISOString"),
                lambda: self.branching(self.text, depth + 1),
            ]
        )()

    def array(self, depth):
        array = method(self.text(depth), "split", self.text(0), *self.some_small(0, 1))
        return self.pick([array, method(array, "slice", *self.some_small(0, 2))])

    def boolean(self, depth):
        if depth <= 0:
            return atom(self.pick(["f", "f", "true", "false"]))
        depth -= 1
        order, equals = self.pick(["<", "<=", ">", ">="]), self.pick(["==", "!=", "===", "!=="])
        search = self.pick(["includes", "startsWith", "endsWith"])
        return self.pick(
            [
                lambda: infix(self.number(depth), order, self.numeric(depth)),
                lambda: infix(self.plain_text(depth), order, self.plain_text(depth)),
                lambda: infix(self.anything(depth), equals, self.pick([self.number(depth), atom("null")])),
                lambda: infix(
                    self.plain_text(depth), equals, self.pick([self.boolean, self.plain_text])(depth)
                ),
                lambda: infix(self.boolean(depth), equals, self.boolean(depth)),
                lambda: prefix("!", self.anything(depth)),
                lambda: method(self.text(depth), search, self.text(0), *self.some_small(0, 1)),
                lambda: self.membership([self.anything(0) for _ in range(3)], self.anything(depth)),
                lambda: self.is_nan(self.anything(depth)),
                lambda: self.branching(self.boolean, depth + 1),
            ]
        )()

    def plain_text(self, depth):
        """Not a date column itself, which compares as a date with text that spells one."""
        return call("String", self.text(depth))

    def membership(self, items, wanted):
        text = f"[{', '.join(each.text for each in items)}].includes({wanted.text})"
        return Written(text, f"[{', '.join(each.oracle for each in items)}].includes({wanted.oracle})")

    def is_nan(self, value):
        return Written(f"isNaN({value.text})", f"(strict(Number, {value.oracle}) === null)")
