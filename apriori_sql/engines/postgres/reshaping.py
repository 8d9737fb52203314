"""Gives an emptied table other columns, and keeps what is built upon it or refuses."""

from collections.abc import Sequence
from itertools import takewhile

from psycopg import errors

from ...errors import AprioriError, InputError, listing
from ...statements import Column
from ..base import Engine
from . import catalog
from .session import Session

# Columns that were dropped count too.
MOST_COLUMNS = 1600

# What rests on each column. A default belongs to its column, and goes with it.
_USERS = """\
SELECT attname, pg_describe_object(classid, objid, 0)
FROM pg_attribute JOIN pg_depend ON refobjid = attrelid AND refobjsubid = attnum
WHERE attrelid = to_regclass(%s) AND attnum > 0 AND classid <> CAST('pg_attrdef' AS regclass)
  AND NOT EXISTS (SELECT FROM pg_constraint WHERE oid = objid AND contype = 'n')"""
_HAS_ADDITIONS = """\
SELECT 1 FROM pg_attribute WHERE attrelid = to_regclass(%s) AND attnum > 0 AND NOT attisdropped
  AND (attacl IS NOT NULL OR attnotnull OR atthasdef)"""
# Whether LIKE and the statements below would make the whole table again.
_IS_PLAIN = """\
SELECT 1 FROM pg_class c WHERE oid = to_regclass(%s) AND relkind = 'r' AND relpersistence = 'p'
  AND NOT (relispartition OR relhastriggers OR relrowsecurity OR relhasrules)
  AND reloptions IS NULL AND reltablespace = 0 AND relreplident = 'd'
  AND NOT EXISTS (SELECT FROM pg_publication_rel WHERE prrelid = c.oid)
  AND NOT EXISTS (SELECT FROM pg_attribute WHERE attrelid = c.oid AND attacl IS NOT NULL)"""
# In the order in which LIKE makes them.
_INDEXES = """\
SELECT quote_ident(relname) FROM pg_index JOIN pg_class ON oid = indexrelid
WHERE indrelid = to_regclass(%s) ORDER BY oid"""
_GRANTS = """\
SELECT privilege_type, CASE grantee WHEN 0 THEN 'PUBLIC' ELSE CAST(CAST(grantee AS regrole) AS text)
  END, is_grantable
FROM pg_class, aclexplode(coalesce(relacl, acldefault('r', relowner)))
WHERE oid = to_regclass(%s)"""


class Shape:
    def __init__(self, engine: Engine, session: Session, parts: tuple[str, ...]) -> None:
        self.engine, self.session, self.quote = engine, session, engine.dialect.quote
        self.name = self.quote(*parts)

    def changes(self, new: Sequence[Column]) -> list[str]:
        """The clauses of the ALTER TABLE that gives these columns."""
        old = {c.name: c.type for c in catalog.columns(self.session, f"SELECT * FROM {self.name}")}
        types = {column.name: column.type for column in new}
        users = self.session.ask(_USERS, self.name)
        if lost := sorted({user for column, user in users if column not in types}):
            raise self._refusal(listing(user.removeprefix("rule _RETURN on ") for user in lost))
        if users or self.session.ask(_HAS_ADDITIONS, self.name):
            kept = [name for name in old if name in types]
        else:
            # Columns can only be added at the end, so their order costs a few more changes.
            alike = takewhile(lambda pair: pair[0] == pair[1], zip(old, types, strict=False))
            kept = [name for name, _ in alike]
        return [
            *(f"DROP COLUMN {self.quote(name)}" for name in old if name not in kept),
            *(
                f"ALTER COLUMN {self.quote(name)} TYPE {types[name]} USING NULL"
                for name in kept
                if old[name] != types[name]
            ),
            *(f"ADD COLUMN {self.quote(c.name)} {c.type}" for c in new if c.name not in kept),
        ]

    def change_to(self, new: Sequence[Column]) -> None:
        if not (changes := self.changes(new)):
            return
        ((used,),) = self.session.ask(
            "SELECT coalesce(max(relnatts), 0) FROM pg_class WHERE oid = to_regclass(%s)", self.name
        )
        try:
            if used + len(new) > MOST_COLUMNS:
                self._renew()
            self.engine.execute(f"ALTER TABLE {self.name} {', '.join(changes)}")
        except AprioriError as error:
            cause = error.__cause__
            if isinstance(cause, errors.DependentObjectsStillExist | errors.FeatureNotSupported):
                raise self._refusal(cause.diag.message_detail or str(cause)) from None
            raise

    def _renew(self) -> None:
        """Only a new table forgets its dropped columns."""
        ask, execute = self.session.ask, self.engine.execute
        if not ask(_IS_PLAIN, self.name):
            raise InputError(
                f"{self.name} is as it was: its columns have changed so often that PostgreSQL "
                "takes no more, and its settings or triggers cannot be copied. Create it anew."
            )
        ((schema, table, owner, comment),) = ask(
            "SELECT CAST(CAST(relnamespace AS regnamespace) AS text), quote_ident(relname),"
            " CAST(CAST(relowner AS regrole) AS text), quote_nullable(obj_description(oid))"
            " FROM pg_class WHERE oid = to_regclass(%s)",
            self.name,
        )
        grants, worn = ask(_GRANTS, self.name), f"{self.engine.prefix}worn"
        indexes = ask(_INDEXES, self.name)
        execute(f"ALTER TABLE {self.name} RENAME TO {worn}")
        execute(f"CREATE TABLE {schema}.{table} (LIKE {schema}.{worn} INCLUDING ALL)")
        execute(f"DROP TABLE {schema}.{worn}")
        for (old,), (new,) in zip(indexes, ask(_INDEXES, self.name), strict=True):
            execute(f"ALTER INDEX {schema}.{new} RENAME TO {old}")
        execute(f"COMMENT ON TABLE {self.name} IS {comment}")
        execute(f"ALTER TABLE {self.name} OWNER TO {owner}")
        # Default privileges may have given more than the old table did.
        execute(f"REVOKE ALL ON {self.name} FROM {', '.join(self._grantees())}")
        for privilege, role, passes_on in grants:
            execute(f"GRANT {privilege} ON {self.name} TO {role}{' WITH GRANT OPTION' * passes_on}")

    def _grantees(self) -> list[str]:
        return sorted({role for _, role, _ in self.session.ask(_GRANTS, self.name)})

    def _refusal(self, users: str) -> InputError:
        return InputError(
            f"{self.name} is as it was: its columns must change for the new rows, and are in use "
            f"({users}). Change or drop what uses them, or choose another name."
        )
