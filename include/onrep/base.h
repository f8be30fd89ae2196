/// @file
/// Handles, errors, memory and logging: the words that every other header uses.
#ifndef ONREP_BASE_H
#define ONREP_BASE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
/// Opens a block of declarations with C linkage.
#define ONREP_BEGIN extern "C" {
/// Closes that block.
#define ONREP_END }
#else
/// Opens a block of declarations with C linkage.
#define ONREP_BEGIN
/// Closes that block.
#define ONREP_END
#endif

#if defined(_WIN32) && defined(ONREP_BUILD_SHARED)
#define ONREP_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define ONREP_API __attribute__((visibility("default")))
#else
/// Marks an exported function.
#define ONREP_API
#endif

/// A pointer to a descriptor with its size filled in, and zero, the default, in each member that is
/// not named: `ONREP_DESC(onrep_world_desc, .schema = schema)`.
#define ONREP_DESC(type, ...) (&(type){.size = sizeof(type), __VA_ARGS__})

/// The number of elements in an array.
#define ONREP_COUNT(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

/// "No class, field, RPC or element", wherever an index is expected.
#define ONREP_NO_INDEX 0xFFFFFFFFU

ONREP_BEGIN

/// A set of classes, shared by any number of worlds.
typedef struct onrep_schema onrep_schema;
/// One running game: a server or a client. One thread may use it at a time.
typedef struct onrep_world onrep_world;

/// Names an actor. Below 2^53; zero is null; a replicated actor's is the same on every machine.
typedef uint64_t onrep_actor;
/// Names a player, remote or local. Below 2^53; zero is null; the same on every machine.
typedef uint64_t onrep_peer;

/// ONREP_OK or one of the ONREP_ERROR_ codes.
typedef int32_t onrep_result;

/// The values of onrep_result. Later versions may add codes: take any but ONREP_OK for a failure.
enum onrep_result_code {
    ONREP_OK = 0,                   ///< Success.
    ONREP_ERROR_ARGUMENT = 1,       ///< An argument or a descriptor is invalid.
    ONREP_ERROR_MEMORY = 2,         ///< An allocation failed.
    ONREP_ERROR_SCHEMA = 3,         ///< A declaration is wrong, or the other side lacks it.
    ONREP_ERROR_STALE = 4,          ///< The handle names nothing here.
    ONREP_ERROR_ROLE = 5,           ///< This machine's role does not allow the call.
    ONREP_ERROR_STATE = 6,          ///< The call is not allowed at this moment.
    ONREP_ERROR_LIMIT = 7,          ///< A documented limit would be exceeded.
    ONREP_ERROR_BUSY = 8,           ///< The peer's queue is full. Try again in a later tick.
    ONREP_ERROR_VALUE = 9,          ///< A value is out of range, not finite or not UTF-8.
    ONREP_ERROR_REFUSED = 10,       ///< A validator or the game refused the RPC.
    ONREP_ERROR_RATE = 11,          ///< The RPC was called more often than it allows.
    ONREP_ERROR_NOT_RELEVANT = 12,  ///< The actor is not relevant to that peer.
    ONREP_ERROR_NOT_CONNECTED = 13, ///< There is no connection to send on.
    ONREP_ERROR_LATE = 14,          ///< An unreliable RPC arrived after a later one of its kind.
    ONREP_ERROR_DATAGRAM = 15,      ///< A datagram was dropped: damaged, repeated or unexpected.
    ONREP_ERROR_ADDRESS = 16,       ///< An address cannot be read or resolved.
    ONREP_ERROR_SYSTEM = 17,        ///< The operating system refused.
    ONREP_ERROR_FILE = 18 ///< A save or a recording is damaged, or is from a later version.
};

/// What went wrong. A call on one world, or on its socket, leaves it there: see onrep_last_error.
/// Any other takes a pointer to one, or NULL.
typedef struct onrep_error {
    onrep_result code; ///< Never ONREP_OK after a failure.
    char message[252]; ///< UTF-8. Names the class, field or limit at fault.
} onrep_error;

/// Why a connection ended or was refused, or why an actor despawned. Later versions may add more.
enum onrep_reason {
    ONREP_REASON_NONE = 0,           ///< The event has no reason.
    ONREP_REASON_CLOSED = 1,         ///< One side called onrep_close.
    ONREP_REASON_KICKED = 2,         ///< The server called onrep_kick.
    ONREP_REASON_TIMEOUT = 3,        ///< The other side was silent for too long.
    ONREP_REASON_UNREACHABLE = 4,    ///< No server answered, or its name did not resolve.
    ONREP_REASON_SERVER_FULL = 5,    ///< The server has all the peers that it takes.
    ONREP_REASON_WRONG_PASSWORD = 6, ///< The password is missing or wrong.
    ONREP_REASON_BAD_TICKET = 7,     ///< The ticket is missing, forged, expired or used.
    ONREP_REASON_WRONG_KEY = 8,      ///< The server's key is not the pinned one.
    ONREP_REASON_VERSION = 9,        ///< The two sides speak different protocol versions.
    ONREP_REASON_ENCRYPTION = 10,    ///< One side has encryption turned off.
    ONREP_REASON_SCHEMA = 11,        ///< The two sides have different schemas.
    ONREP_REASON_TOO_SLOW = 12,      ///< The peer could not keep up with what it must be sent.
    ONREP_REASON_PROTOCOL = 13,      ///< The other side sent something that it must not.
    ONREP_REASON_MEMORY = 14,        ///< An allocation for this peer failed.
    ONREP_REASON_DESTROYED = 15,     ///< The actor was destroyed.
    ONREP_REASON_IRRELEVANT = 16,    ///< The actor lives on, but is no longer relevant here.
    ONREP_REASON_REPLACED = 17,      ///< The actor stood in for one that has now arrived.
    ONREP_REASON_UNCONFIRMED = 18,   ///< The actor stood in for one that the server did not spawn.
    ONREP_REASON_UNREADY = 19 ///< This client is not ready, or is changing levels, so all go.
};

/// A game's own memory functions. Both get `context`.
typedef struct onrep_allocator {
    uint32_t size;     ///< sizeof(onrep_allocator).
    uint32_t reserved; ///< Zero.
    /// Returns memory aligned as malloc's is, or NULL.
    void *(*allocate)(void *context, size_t bytes);
    /// Takes back `memory`, which is never NULL, with the size that was asked for.
    void (*release)(void *context, void *memory, size_t bytes);
    void *context;      ///< The game's.
    void *reserved_ptr; ///< NULL.
} onrep_allocator;

/// How serious a line of the log is.
enum onrep_log_level {
    ONREP_LOG_ERROR = 1,   ///< A call failed.
    ONREP_LOG_WARNING = 2, ///< Something was clamped, put back or dropped.
    ONREP_LOG_INFO = 3     ///< A peer joined, left or was refused; or advice on the system.
};

/// Receives a line of the log, in the middle of a call: it must not call into the library. `level`
/// is an onrep_log_level.
typedef void (*onrep_log_fn)(void *context, uint32_t level, const char *message);

/// Returns a code's name in a few words, such as "busy". The text is static.
ONREP_API const char *onrep_result_name(onrep_result result);

/// Returns a reason's name in a few words, such as "wrong password". `reason` is an onrep_reason.
/// The text is static.
ONREP_API const char *onrep_reason_name(uint32_t reason);

ONREP_END
#endif
