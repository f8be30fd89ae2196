/* Which pages may connect. A browser names the origin of the page in each request, so that another
 * site cannot use its visitors to reach this server. */
#ifndef ONR_WEB_ORIGINS_H
#define ONR_WEB_ORIGINS_H

#include "base/error.h"

/* With the terminator. It holds the longest host name, a scheme and a port. */
enum { ONR_ORIGIN_BYTES = 288 };

/* `list` is onrep_web_desc::origins. */
onrep_result onr_check_origins(const char *list, onrep_error *error);

/* `list` has been checked. `dialled` is the request's host, with or without a port. A header that
 * is missing is an empty text. */
bool onr_is_origin_allowed(const char *list, const char *origin, const char *dialled);

#endif
