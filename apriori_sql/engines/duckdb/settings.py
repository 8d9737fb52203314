"""The connection's settings: ours while we work, and the caller's again afterwards."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import duckdb

from ...errors import InputError
from ...journal import Journal
from .catalog import Ask

# What our SQL takes for granted. Others, such as the time zone, bear only on the user's SQL.
ASSUMED = {
    "default_order": ("ASCENDING", "ASC"),
    "default_null_order": ("NULLS_LAST",),
    "ieee_floating_point_ops": ("true",),
    "dialect_compatibility_mode": ("NONE",),
    "preserve_identifier_case": ("preserve_case", "true"),
    "arrow_lossless_conversion": ("false",),
    "errors_as_json": ("false",),
}
_POLICY, _LENIENT = "transaction_invalidation_policy", "SYNTACTIC_ERRORS_DO_NOT_INVALIDATE"


class Settings:
    def __init__(self, ask: Ask, journal: Journal) -> None:
        self._ask, self._journal = ask, journal

    def current(self, *names: str) -> dict[str, str]:
        asked = ", ".join(f"CAST(current_setting('{name}') AS TEXT)" for name in names)
        return dict(zip(names, self._ask(f"SELECT {asked}")[0], strict=True))

    @property
    def locked(self) -> bool:
        return self.current("lock_configuration")["lock_configuration"] == "true"

    @contextmanager
    def preferred(self, settings: dict[str, str]) -> Iterator[None]:
        """Settings that we can do without, if the configuration is locked."""
        with self._changed({} if self.locked else settings):
            yield

    @contextmanager
    def required(self, settings: dict[str, tuple[str, ...]]) -> Iterator[None]:
        """Settings that bear on the answer, each with the spellings of its value."""
        unlike = {n: v for n, v in self.current(*settings).items() if v not in settings[n]}
        if unlike and self.locked:
            raise InputError(
                f"This connection is locked with {_spelled(unlike)}, which would change the "
                "answer. Leave that at its default, or pass another connection."
            )
        with self._changed({name: settings[name][0] for name in unlike}):
            yield

    @contextmanager
    def _changed(self, settings: dict[str, str]) -> Iterator[None]:
        if not settings:
            yield
            return
        before = self.current(*settings)
        try:
            self._set(settings)
            yield
        finally:
            try:
                # A value left on the session would hide the caller's next plain SET.
                self._ask(";".join(f"RESET SESSION {name}" for name in settings))
                self._set(dict(before.items() - self.current(*settings).items()))
            except duckdb.Error:
                # Nothing runs in an aborted transaction; the error that aborted it matters more.
                if theirs := {name: before[name] for name in before if name in ASSUMED}:
                    self._journal.notice(f"After the rollback, SET SESSION {_spelled(theirs)}.")

    def _set(self, settings: dict[str, str]) -> None:
        for name, value in settings.items():
            self._ask(f"SET SESSION {name} = '{value}'")

    @contextmanager
    def lenient(self) -> Iterator[None]:
        """A mistyped column must not cost the caller their transaction."""
        before = self.current(f"current_{_POLICY}", f"default_{_POLICY}")
        if before[f"default_{_POLICY}"] == _LENIENT or self.locked:
            yield
            return
        self._ask(f"SET current_{_POLICY} = '{_LENIENT}'")
        try:
            yield
        finally:
            with suppress(duckdb.Error):
                self._ask(f"SET current_{_POLICY} = '{before[f'current_{_POLICY}']}'")


def _spelled(settings: dict[str, str]) -> str:
    return " and ".join(f"{name} = '{value}'" for name, value in settings.items())
