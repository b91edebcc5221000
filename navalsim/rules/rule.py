"""`Rule`: a module declares its parts with it, and it adds them to a ruleset's plan."""

import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin

import attrs
import numpy as np
from attrs import evolve

from navalsim.engine import journal
from navalsim.engine.gauge import Gauge
from navalsim.engine.journal import MOST_VALUES, SHIP, Referee
from navalsim.engine.phase import Phase, ScalarPhase, kind_of
from navalsim.engine.records import BattleRecord, Each, OrderRecord, ShipRecord, Table
from navalsim.errors import InputError
from navalsim.inputs import names
from navalsim.inputs.code import File, code_behind, mistake_at
from navalsim.inputs.loading import keys_of
from navalsim.inputs.names import snake_case
from navalsim.mechanics.plan import Plan, Stages, only
from navalsim.rulebook.additions import Additions, ShipKey
from navalsim.rulebook.errands import ERRANDS
from navalsim.rulebook.orders import Word
from navalsim.rulebook.registry import ruleset_of
from navalsim.rulebook.tables import Entry
from navalsim.rules.advice import forget_advice, take_advice
from navalsim.rules.fields import Field, check_name, declared_in, entry, record_of
from navalsim.rules.orders import blanking, checking
from navalsim.scenario.model import ShipEntry, SideEntry
from navalsim.scenario.setup import Setup
from navalsim.telling.descriptions import Cue, Weight
from navalsim.telling.library import story_for
from navalsim.telling.modules import BLANK

Model = TypeVar("Model", bound=type)
Function = TypeVar("Function", bound=Callable[..., None])
OPENING, COUNSEL, HABIT = "opening", "counsel", "habit"
STAGES = (OPENING, *attrs.fields_dict(Stages))
_WEIGHTS = [weight.name.lower() for weight in Weight]


class Rule(Additions):
    """A module makes one, named `rule`. Each method is described in docs/rules-of-your-own.md."""

    def __init__(self) -> None:
        super().__init__()
        self._module, self._file, _ = _caller()
        self._fields: dict[Any, dict[str, Field]] = {}
        self._orders: dict[Any, tuple[Word, ...]] = {}
        self._order_checks: list[Phase] = []
        self._phases: list[tuple[str, bool, ScalarPhase]] = []  # each with its stage, and whether it comes first
        self._names: dict[tuple[str, str], tuple[File, int]] = {}  # where each was declared, by its sort and name
        self._needs: dict[str, tuple[File, int]] = {}  # likewise, the rulesets whose records its phases ask for

    def table(self, model: Model) -> Model:
        """The class `ChainShot` is the table `chain_shot`."""
        name = self._declare("table", snake_case(model.__name__))
        given = declared_in(model)
        self.tables[name] = {key: value if isinstance(value, Entry) else entry(value) for key, value in given.items()}
        values = {key: each.value for key, each in self.tables[name].items()}
        shapes = {
            key: 4 if isinstance(value, str) else len(value) if isinstance(value, list) else type(value)
            for key, value in values.items()
        }
        return cast(Model, record_of(model, model.__name__, Table, shapes))

    def state(self, model: Model) -> Model:
        """What it keeps for each ship."""
        record = self._state(model, ShipRecord)
        for name, field in self._fields[record].items():
            if field.key:
                annotation = bool if isinstance(field.start, bool) else Annotated[int, field.key]
                self.ship_keys[self._declare("ship key", name)] = ShipKey(field.start, annotation)
            if field.label:
                self.gauges[self._declare("gauge", name)] = {"label": field.label, "seen": field.seen}
        return cast(Model, record)

    def battle_state(self, model: Model) -> Model:
        """What it keeps for each battle."""
        record = self._state(model, BattleRecord)
        if any(field.key or field.label for field in self._fields[record].values()):
            raise InputError("only a ship's state can have a ship key or a gauge")
        return cast(Model, record)

    def _state(self, model: type, base: type) -> Any:
        fields = {name: each if isinstance(each, Field) else Field(each) for name, each in declared_in(model).items()}
        if wrong := [name for name, field in fields.items() if not isinstance(field.start, int)]:
            raise InputError(f"{model.__name__}.{wrong[0]} must start as a whole number, True or False")
        shapes = {name: field.length or (bool if type(field.start) is bool else int) for name, field in fields.items()}
        record = self._record(model, base, shapes)
        self._fields[record] = fields
        return record

    def orders(self, model: Model) -> Model:
        """Each field is an order word."""
        given = declared_in(model)
        if wrong := [name for name, word in given.items() if not isinstance(word, Word)]:
            raise InputError(f'{model.__name__}.{wrong[0]} must be set to order("what it does")')
        words = tuple(evolve(word, name=self._declare("order", name)) for name, word in given.items())
        record = self._record(model, OrderRecord, {word.name: bool if type(word) is Word else int for word in words})
        self._orders[record] = words
        self.words += words
        self._order_checks += checking(record, words, *_caller()[1:])
        return cast(Model, record)

    def _record(self, model: type, base: type, shapes: dict[str, Any]) -> Any:
        """A log saves state under its record's name, which must differ from those of the engine and other modules."""
        name = f"{self._file.name}:{model.__name__.lower()}"
        self._declare("class", name, str)
        return record_of(model, name, base, shapes)

    def die(self, name: str) -> int:
        """Something that dice are rolled for. Rolls for different things are independent."""
        return journal.purpose(self._declare("die", name))

    def event(
        self,
        kind: str,
        words: str,
        /,
        *,
        weight: str = "normal",
        cue: str | None = None,
        dice: Sequence[int] = (),
        seen: bool = False,
        **values: Any,
    ) -> int:
        """A kind of event for `note`, with its values in order: each is int, bool, SHIP or a list of words."""
        self._declare("event", kind)
        if len(values) > MOST_VALUES or values.keys() & {"kind", "ship"}:
            raise InputError(f"an event has up to {MOST_VALUES} values, and none is named kind or ship")
        for name, how in values.items():
            if how not in (int, bool, SHIP) and not isinstance(how, list | tuple):
                raise InputError(f"{name} must be int, bool, SHIP or a list of words")
        blanks = [("value", blank[1], ["ship", *values]) for blank in BLANK.finditer(words)]
        for what, name, known in [*blanks, ("weight", weight, _WEIGHTS), ("cue", cue or "shot", get_args(Cue))]:
            if name not in known:
                raise InputError(names.unknown(what, name, known))
        self.events[kind] = {
            "words": words,
            "weight": _WEIGHTS.index(weight),
            "cue": cue,
            "at": next((name for name, how in values.items() if how == SHIP), ""),
            "dice": [journal.PURPOSES[die] for die in dice],
            "seen": bool(seen),
        }
        # Its number is this text's own, so that an edited module can declare it afresh.
        code = journal.code_of(f"{self._module}:{kind}")
        shown = {name: dict(enumerate(how)) if isinstance(how, list | tuple) else how for name, how in values.items()}
        journal.EVENTS[code], journal.DECLARED_AT[code] = (kind, shown), self._names["event", kind]
        return code

    def phase(self, stage: str, *, first: bool = False, every_ship: bool = False) -> Callable[[Function], Function]:
        """Play a function at the end of a stage, or `first` in it: for each ship in action, or for `every_ship`."""
        if not isinstance(stage, str):
            raise InputError('say in which stage it is played, as in @rule.phase("fire")')
        if stage not in STAGES:
            raise InputError(names.unknown("stage", stage, STAGES))
        return lambda function: self._add(function, stage, first, every_ship)

    def habit(self, function: Function) -> Function:
        """Run a function for each ship in action, once her captain has given his orders. It gives more."""
        return self._add(function, HABIT, False, False)

    def counsel(self, function: Function) -> Function:
        """Run a function for each ship in action, before her captain gives his orders. It fills in her `Advice`."""
        return self._add(function, COUNSEL, False, False)

    def _add(self, function: Function, stage: str, first: bool, every_ship: bool) -> Function:
        if function.__qualname__ != function.__name__ or function.__name__ == "<lambda>":
            raise InputError("a phase must be a function at the top level of its file")
        function.__annotations__ = inspect.get_annotations(function, eval_str=True)
        wanted = {name: each.annotation for name, each in inspect.signature(function).parameters.items()}
        if not wanted:
            raise InputError("a phase must ask for something, as in (ship: Ship)")
        for name, annotation in wanted.items():
            if not _can_be_handed(annotation):
                raise InputError(f"{name} must be annotated as Referee, a record, a table, or Each[a ship's record]")
            if annotation is not Referee and (ruleset := ruleset_of(kind_of(annotation).__module__)):
                self._needs[ruleset] = _caller()[1:]
        of_a_ship = any(isinstance(each, type) and issubclass(each, ShipRecord) for each in wanted.values())
        self._phases.append((stage, first, ScalarPhase(function, rostered=of_a_ship and not every_ship)))
        return function

    def _declare(self, sort: str, name: str, check: Callable[[str], str] = check_name) -> str:
        if (sort, check(name)) in self._names:
            raise InputError(f"the {sort} {name} is declared twice")
        self._names[sort, name] = _caller()[1:]
        return name

    def check_fits(self, ruleset: str, taken: dict[str, set[str]]) -> None:
        for needed, place in self._needs.items():
            if needed != ruleset:
                raise mistake_at(*place, f"this needs the {needed} rules, and cannot be played under {ruleset}")
        story = story_for(ruleset)
        reserved = {
            "event": story.events,
            "gauge": [*story.gauges, "hull", "hands"],
            "order": [*ERRANDS, "round"],
            "ship key": [*keys_of(ShipEntry), *keys_of(SideEntry), "based_on"],
        }
        for (sort, name), place in self._names.items():
            if name in taken.setdefault(sort, set()) or name in reserved.get(sort, ()):
                raise mistake_at(*place, f"the {sort} {name} is in the rules already; give this one another name")
            taken[sort].add(name)

    def extend(self, plan: Plan, setup: Setup) -> Plan:
        self._fit_out(plan, setup)
        fields = [(record, name, field) for record, each in self._fields.items() for name, field in each.items()]
        gauges = [Gauge(name, record, name, most=field.most) for record, name, field in fields if field.label]
        if clash := self.gauges.keys() & {*(gauge.name for gauge in plan.gauges), *plan.counters}:
            raise mistake_at(*self._names["gauge", min(clash)], f"the gauge {min(clash)} is in the rules already")
        private = [
            (record, name) for record, name, field in fields if issubclass(record, ShipRecord) and not field.seen
        ]
        stages = {stage: self._around(stage, getattr(plan.stages, stage)) for stage in STAGES[1:]}
        counsel = self._around(COUNSEL, ())
        return evolve(
            plan,
            opening=self._around(OPENING, plan.opening),
            stages=Stages(**stages),
            before_captains=(
                *(blanking(*each) for each in self._orders.items()),
                *plan.before_captains,
                *only(counsel, *counsel, take_advice),
            ),
            specialists=(*only(counsel, forget_advice), *self._around(HABIT, plan.specialists), *self._order_checks),
            gauges=(*plan.gauges, *gauges),
            private=(*plan.private, *private),
        )

    def _around(self, stage: str, others: Sequence[Phase]) -> tuple[Phase, ...]:
        own = [(first, step) for where, first, step in self._phases if where == stage]
        return *(step for first, step in own if first), *others, *(step for first, step in own if not first)

    def _fit_out(self, plan: Plan, setup: Setup) -> None:
        for record, fields in self._fields.items():
            plan.template.each(record)
            for name, field in fields.items():
                start = [getattr(ship.vessel, name) for ship in setup.ships] if field.key else field.start
                plan.template[record][name][0] = start
        if self._writes_numbers and not any(each.bundled and each.rule is self for each in setup.book.modules):
            plan.template.doubt = f"{self._file.path} has stored a number that the rules cannot play with"

    @functools.cached_property
    def _writes_numbers(self) -> bool:
        """Whether it may store to a number of the engine's, which an unchecked rule could then take for an index."""
        code = code_behind(self._module)
        assert code
        theirs = {kind for *_, step in self._phases for kind in step.kinds} - {*self._fields, *self._orders}
        numbers = {name for kind in theirs for name in kind.dtype.names or () if kind.dtype[name] != np.bool_}
        return not code.stored_names().isdisjoint({"", *numbers})


def _caller() -> tuple[str, File, int]:
    """The module, file and line of a user's code that has called this."""
    frame = inspect.currentframe()
    while frame:
        module = frame.f_globals.get("__name__", "")
        if (code := code_behind(module)) and (file := code.file_of(module)):
            return module, file, frame.f_lineno
        frame = frame.f_back
    raise InputError("a rule module is not run or imported: give its file with --rule, or as `modules` in Python")


def _can_be_handed(annotation: Any) -> bool:
    kind, several = kind_of(annotation), get_origin(annotation) is Each
    if not isinstance(kind, type) or not (several or kind is annotation):
        return False
    return annotation is Referee or issubclass(kind, ShipRecord if several else ShipRecord | BattleRecord | Table)
