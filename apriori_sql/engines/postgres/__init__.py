"""PostgreSQL: a URL or a caller's psycopg connection."""

from .engine import Postgres

__all__ = ["Postgres"]
