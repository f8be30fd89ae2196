/// @file
/// All of onrep.
#ifndef ONREP_H
#define ONREP_H

#include "actor.h"
#include "base.h"
#include "collection.h"
#include "event.h"
#include "explain.h"
#include "jobs.h"
#include "level.h"
#include "motion.h"
#include "patch.h"
#include "peer.h"
#include "profile.h"
#include "recording.h"
#include "relevancy.h"
#include "rpc.h"
#include "save.h"
#include "schema.h"
#include "security.h"
#include "settings.h"
#include "simulator.h"
#include "stats.h"
#include "transport.h"
#include "udp.h"
#include "value.h"
#include "version.h"
#include "world.h"

#endif
