/* Error messages, the names of codes and reasons, and the check of a descriptor's size. */
#include "base/error.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"

enum { MIN_DESC_BYTES = 8, MAX_DESC_BYTES = 4096 };

onrep_result onr_vfail(onrep_error *error, onrep_result code, const char *format, va_list values) {
    if (!error) return code;
    /* An argument may be the old message, so it is not overwritten while it is read. */
    char message[sizeof error->message];
    if (vsnprintf(message, sizeof message, format, values) < 0) message[0] = '\0';
    onr_copy_printable(error->message, sizeof error->message, message, strlen(message));
    error->code = code;
    return code;
}

onrep_result onr_fail(onrep_error *error, onrep_result code, const char *format, ...) {
    va_list values;
    va_start(values, format);
    onr_vfail(error, code, format, values);
    va_end(values);
    return code;
}

onrep_result onr_read_desc(void *copy, size_t size, const void *desc, const char *name,
                           onrep_error *error) {
    memset(copy, 0, size);
    if (desc) {
        uint32_t given;
        memcpy(&given, desc, sizeof given);
        if (given < MIN_DESC_BYTES || given > MAX_DESC_BYTES || given % 4 != 0) {
            return onr_fail(error, ONREP_ERROR_ARGUMENT, "%s: size is %u; set it to sizeof(%s)",
                            name, given, name);
        }
        for (size_t i = size; i < given; i++) {
            if (((const uint8_t *)desc)[i] == 0) continue;
            return onr_fail(error, ONREP_ERROR_ARGUMENT,
                            "%s: byte %u is set, but this version of the library knows only %u",
                            name, (unsigned)i, (unsigned)size);
        }
        memcpy(copy, desc, ONR_MIN(size, given));
    }
    uint32_t own = (uint32_t)size;
    memcpy(copy, &own, sizeof own);
    return ONREP_OK;
}

const char *onrep_result_name(onrep_result result) {
    static const char *const names[] = {
        [ONREP_OK] = "ok",
        [ONREP_ERROR_ARGUMENT] = "bad argument",
        [ONREP_ERROR_MEMORY] = "out of memory",
        [ONREP_ERROR_SCHEMA] = "bad schema",
        [ONREP_ERROR_STALE] = "stale handle",
        [ONREP_ERROR_ROLE] = "wrong role",
        [ONREP_ERROR_STATE] = "not now",
        [ONREP_ERROR_LIMIT] = "over a limit",
        [ONREP_ERROR_BUSY] = "busy",
        [ONREP_ERROR_VALUE] = "bad value",
        [ONREP_ERROR_REFUSED] = "refused",
        [ONREP_ERROR_RATE] = "too often",
        [ONREP_ERROR_NOT_RELEVANT] = "not relevant",
        [ONREP_ERROR_NOT_CONNECTED] = "not connected",
        [ONREP_ERROR_LATE] = "late",
        [ONREP_ERROR_DATAGRAM] = "datagram dropped",
        [ONREP_ERROR_ADDRESS] = "bad address",
        [ONREP_ERROR_SYSTEM] = "system error",
        [ONREP_ERROR_FILE] = "bad file",
    };
    return (uint32_t)result < ONREP_COUNT(names) ? names[result] : "unknown result";
}

const char *onrep_reason_name(uint32_t reason) {
    static const char *const names[] = {
        [ONREP_REASON_NONE] = "none",
        [ONREP_REASON_CLOSED] = "closed",
        [ONREP_REASON_KICKED] = "kicked",
        [ONREP_REASON_TIMEOUT] = "timed out",
        [ONREP_REASON_UNREACHABLE] = "server unreachable",
        [ONREP_REASON_SERVER_FULL] = "server full",
        [ONREP_REASON_WRONG_PASSWORD] = "wrong password",
        [ONREP_REASON_BAD_TICKET] = "bad ticket",
        [ONREP_REASON_WRONG_KEY] = "wrong server key",
        [ONREP_REASON_VERSION] = "different protocol version",
        [ONREP_REASON_ENCRYPTION] = "different encryption setting",
        [ONREP_REASON_SCHEMA] = "different schema",
        [ONREP_REASON_TOO_SLOW] = "too slow",
        [ONREP_REASON_PROTOCOL] = "protocol violation",
        [ONREP_REASON_MEMORY] = "out of memory",
        [ONREP_REASON_DESTROYED] = "destroyed",
        [ONREP_REASON_IRRELEVANT] = "irrelevant",
        [ONREP_REASON_REPLACED] = "replaced",
        [ONREP_REASON_UNCONFIRMED] = "unconfirmed",
        [ONREP_REASON_UNREADY] = "unready",
    };
    return reason < ONREP_COUNT(names) ? names[reason] : "unknown reason";
}
