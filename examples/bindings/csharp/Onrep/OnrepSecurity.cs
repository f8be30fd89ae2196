// Keys, signed tickets and untrusted text. Any thread may use these.
using System;
using System.Text;

namespace Onrep {

/// <summary>See onrep/security.h.</summary>
public static class OnrepSecurity {
    /// <summary>Returns a new secret key: `kind` is ServerSecret or IssuerSecret.</summary>
    public static byte[] GenerateKey(KeyKind kind) {
        var secret = new byte[Raw.KEY_BYTES];
        var error = new Raw.onrep_error();
        Raw.onrep_key_generate((uint)kind, secret, new byte[Raw.KEY_BYTES], ref error);
        Native.Check(error);
        return secret;
    }

    /// <summary>Returns the public key that belongs to a secret key of this kind.</summary>
    public static byte[] PublicKey(KeyKind kind, byte[] secretKey) {
        var key = new byte[Raw.KEY_BYTES];
        var error = new Raw.onrep_error();
        Raw.onrep_key_public((uint)kind, Whole(secretKey, nameof(secretKey)), key, ref error);
        Native.Check(error);
        return key;
    }

    /// <summary>Returns one line, which names the kind and has a checksum.</summary>
    public static string KeyToText(KeyKind kind, byte[] key) {
        var text = new byte[Raw.KEY_TEXT_BYTES];
        var error = new Raw.onrep_error();
        Raw.onrep_key_to_text((uint)kind, Whole(key, nameof(key)), text, Raw.KEY_TEXT_BYTES,
                              ref error);
        Native.Check(error);
        return Native.Text(text, 0, text.Length);
    }

    public static byte[] KeyFromText(KeyKind kind, string text) {
        var key = new byte[Raw.KEY_BYTES];
        var error = new Raw.onrep_error();
        Raw.onrep_key_from_text((uint)kind, Native.Terminated(text), key, ref error);
        Native.Check(error);
        return key;
    }

    /// <summary>
    /// Signs a ticket that works once, on the server with that public key or on any.
    /// </summary>
    public static byte[] IssueTicket(byte[] issuerSecretKey, ulong playerId,
                                     DateTimeOffset expiresAt, byte[] serverKey = null) {
        var ticket = new byte[Raw.SIGNED_TICKET_BYTES];
        uint size = 0;
        using (var arena = new Arena()) {
            var desc = new Raw.onrep_ticket_desc {
                size = Native.SizeOf<Raw.onrep_ticket_desc>(), player_id = playerId,
                expires_at = expiresAt.ToUnixTimeMilliseconds() / 1000.0,
                secret_key = arena.Bytes(Whole(issuerSecretKey, nameof(issuerSecretKey))),
                server_key = arena.Bytes(Whole(serverKey, nameof(serverKey))),
            };
            var error = new Raw.onrep_error();
            Raw.onrep_ticket_issue(ref desc, ticket, Raw.SIGNED_TICKET_BYTES, ref size, ref error);
            Native.Check(error);
        }
        Array.Resize(ref ticket, (int)size);
        return ticket;
    }

    /// <summary>
    /// Returns a player's words with ? for each control character, so they are safe to print.
    /// </summary>
    public static string Printable(string text) {
        byte[] source = Encoding.UTF8.GetBytes(text.Replace('\0', '?') + "\0");
        var copy = new byte[source.Length];
        Raw.onrep_printable(source, copy, (uint)copy.Length);
        return Native.Text(copy, 0, copy.Length);
    }

    /// <summary>A key has no length beside it in C. Null is for the library to judge.</summary>
    internal static byte[] Whole(byte[] key, string name) =>
        key == null || key.Length == Raw.KEY_BYTES ? key : throw new OnrepException(
            ResultCode.ErrorArgument, $"{name} must be {Raw.KEY_BYTES} bytes");
}

}
