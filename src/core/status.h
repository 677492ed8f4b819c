/* How a core routine that can fail ended. */
#ifndef CC_STATUS_H
#define CC_STATUS_H

typedef enum {
  CC_OK = 0,
  CC_NOT_CONVERGED,   /* an iteration ran out of steps */
  CC_BEYOND_PRECISION /* doubles cannot tell the candidates apart */
} cc_status;

#endif
