/* The one number that the link and the layers that fill its payloads must agree on. */
#ifndef ONR_BASE_PAYLOAD_SIZE_H
#define ONR_BASE_PAYLOAD_SIZE_H

/* A packet can always offer this much room. */
enum { ONR_MAX_PAYLOAD_BYTES = 1160 };

#endif
