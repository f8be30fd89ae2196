"""Keys, as the lines of text that every onrep program reads, and signed tickets."""

import ctypes
from typing import NamedTuple

from . import raw
from ._native import Error, address_of, attempt, c_text, describe, unsigned
from .raw import KeyKind, ResultCode

#: A key as text, or the bytes of a file that holds that text, or its own 32 bytes.
Key = str | bytes

PUBLIC_KINDS = {KeyKind.SERVER_SECRET: KeyKind.SERVER_PUBLIC,
                KeyKind.ISSUER_SECRET: KeyKind.ISSUER_PUBLIC}


class KeyPair(NamedTuple):
    secret: str
    public: str

    def __repr__(self) -> str:
        return f"KeyPair(secret=..., public={self.public!r})"


def key_bytes(key: Key, kind: KeyKind, name: str = "a key") -> bytes:
    """Returns a key's own 32 bytes. An error starts with `name`, and never quotes the key."""
    if isinstance(key, bytes) and len(key) == raw.KEY_BYTES:
        return key
    if isinstance(key, bytes) and b"onrep" in key.lower():
        key = key.decode(errors="replace")
    if not isinstance(key, str):
        raise Error(ResultCode.ERROR_ARGUMENT, f"{name} must be text or {raw.KEY_BYTES} bytes")
    data = ctypes.create_string_buffer(raw.KEY_BYTES)
    try:
        attempt(raw.onrep_key_from_text, unsigned(kind, "a kind", 32), c_text(key), data)
    except Error as error:
        raise Error(error.code, f"{name}: {error}") from None
    return data.raw


def key_text(key: Key, kind: KeyKind) -> str:
    text = ctypes.create_string_buffer(raw.KEY_TEXT_BYTES)
    attempt(raw.onrep_key_to_text, unsigned(kind, "a kind", 32), key_bytes(key, kind), text,
            len(text))
    return text.value.decode()


def generate_keys(kind: KeyKind = KeyKind.SERVER_SECRET) -> KeyPair:
    """Makes the keys of a server, or with ISSUER_SECRET those of a matchmaker."""
    secret, public = (ctypes.create_string_buffer(raw.KEY_BYTES) for _ in range(2))
    attempt(raw.onrep_key_generate, unsigned(kind, "a kind", 32), secret, public)
    return KeyPair(key_text(secret.raw, kind), key_text(public.raw, PUBLIC_KINDS[kind]))


def public_key(secret: Key, kind: KeyKind = KeyKind.SERVER_SECRET) -> str:
    """Returns the public key that belongs to a secret one of this kind."""
    public = ctypes.create_string_buffer(raw.KEY_BYTES)
    attempt(raw.onrep_key_public, unsigned(kind, "a kind", 32), key_bytes(secret, kind), public)
    return key_text(public.raw, PUBLIC_KINDS[kind])


def issue_ticket(secret_key: Key, *, expires_at: float, player_id: int = 0,
                 server_key: Key | None = None) -> bytes:
    """Signs a World's `ticket`, which admits one player until `expires_at`, a time.time()."""
    secret = key_bytes(secret_key, KeyKind.ISSUER_SECRET, "secret_key")
    server = None if server_key is None else key_bytes(server_key, KeyKind.SERVER_PUBLIC,
                                                       "server_key")
    desc = describe(raw.onrep_ticket_desc, player_id=player_id, expires_at=expires_at,
                    secret_key=address_of(secret), server_key=address_of(server))
    ticket, size = ctypes.create_string_buffer(raw.SIGNED_TICKET_BYTES), ctypes.c_uint32()
    attempt(raw.onrep_ticket_issue, desc, ticket, len(ticket), size)
    return ticket.raw[:size.value]


def printable(text: str) -> str:
    """Returns a player's words with `?` for each control character, so that they print safely."""
    data = text.replace("\0", "?").encode(errors="replace")
    copy = ctypes.create_string_buffer(len(data) + 1)
    return raw.onrep_printable(data, copy, len(copy)).decode()
