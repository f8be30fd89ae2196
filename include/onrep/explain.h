/// @file
/// "Why didn't it replicate?" See also ONREP_WORLD_CHECK_WRITES.
#ifndef ONREP_EXPLAIN_H
#define ONREP_EXPLAIN_H

#include "base.h"

ONREP_BEGIN

/// Says in words why a peer does or does not have an actor or, unless `field` is ONREP_NO_INDEX,
/// that field's latest value. A server knows the most; a client asks with its own peer. Stale
/// handles are explained too. The text is for people, may be worded differently in a later version,
/// and lasts until the next such call. Returns NULL if the actor has no such field.
ONREP_API const char *onrep_explain(onrep_world *world, onrep_actor actor, uint32_t field,
                                    onrep_peer peer);

ONREP_END
#endif
