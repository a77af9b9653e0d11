// The same jump at another frame rate.
#ifndef JUMPTUNE_DESIGN_RETIME_H
#define JUMPTUNE_DESIGN_RETIME_H

#include "settings/settings.h"

// Keeps the height, and the airtime to within a frame of the new rate. What the grid or the
// model does not allow goes into the notes.
bool retime(const Settings *settings, double rate, Settings *retimed, Notes *notes, Error *error);

#endif
