"""Noise_NX_25519_ChaChaPoly_SHA256 from dissononce, which shares no code with the library."""

from typing import Any

from dissononce.cipher.chachapoly import ChaChaPolyCipher
from dissononce.dh.x25519.x25519 import X25519DH
from dissononce.hash.sha256 import SHA256Hash
from dissononce.processing.handshakepatterns.interactive.NX import NXHandshakePattern
from dissononce.processing.impl.cipherstate import CipherState
from dissononce.processing.impl.handshakestate import HandshakeState
from dissononce.processing.impl.symmetricstate import SymmetricState


def new_handshake(is_client: bool, prologue: bytes, static: Any = None) -> Any:
    """Returns a HandshakeState. A server gives its static key pair."""
    symmetric = SymmetricState(CipherState(ChaChaPolyCipher()), SHA256Hash())
    state = HandshakeState(symmetric, X25519DH())
    state.initialize(NXHandshakePattern(), is_client, prologue, s=static)
    return state
